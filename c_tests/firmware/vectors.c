/* The least that a Cortex-M needs to boot: a stack, and newlib's start-up code. Linked at 0. */
extern void _start(void);

__attribute__((section(".vectors"))) void (*const vectors[2])(void) = {
    (void (*)(void))0x20400000, /* The end of the MPS2 board's RAM. */
    _start,
};

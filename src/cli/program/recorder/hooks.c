/* Stands in for parts of the C library, and catches loops and indices outside their arrays. */

static int is_printing;

/* The timer counts processor time, so a busy machine makes no program seem to loop. */
static void tick(int number)
{
    (void)number;
    if (++ticks > 1)
        finish(LOOPS);
}

static void start_timer(void)
{
    struct itimerval timer;
    timer.it_value.tv_sec = orders.most_microseconds / 1000000;
    timer.it_value.tv_usec = orders.most_microseconds % 1000000;
    timer.it_interval = timer.it_value;
    signal(SIGPROF, tick);
    setitimer(ITIMER_PROF, &timer, NULL);
}

/* What -fsanitize=bounds passes to its callback. */
struct array_type { uint16_t kind, info; char name[]; };
struct bad_index { const char *file; uint32_t line, column; const struct array_type *array; };

/* Logs the first one. After one in enqueue or dequeue nothing can be trusted, so the run ends. */
void __ubsan_handle_out_of_bounds(const struct bad_index *bad, uintptr_t index)
{
    static int is_noted;
    FILE *file;
    if ((!is_noted || running) && (file = open_in_run("overrun", "w"))) {
        const char *const slash = strrchr(bad->file, '/');
        fprintf(file, "%s\n%s", bad->array->name, slash ? slash + 1 : bad->file);
        fclose(file);
        note(OVERRUN, bad->line, (int)index, running);
    }
    is_noted = 1;
    if (running)
        _Exit(0);
}

/* A frame after each cell is most of a run's work, and only what follows the search is read. */
static int may_print(void)
{
    if (++prints > orders.most_prints)
        finish(LOOPS);
    return is_printing;
}

int __wrap_printf(const char *format, ...)
{
    va_list values;
    int result = 0;
    va_start(values, format);
    if (may_print())
        result = vprintf(format, values);
    va_end(values);
    return result;
}

int __wrap_puts(const char *text) { return may_print() ? fprintf(stdout, "%s\n", text) : 0; }
int __wrap_putchar(int letter) { return may_print() ? fputc(letter, stdout) : letter; }

/* Each run must get the same random numbers, though the program seeds them by the time. */
void __wrap_srand(void) {}
void __wrap_srandom(void) {}

/* Frames are animated with pauses, and with commands such as "clear". */
int __wrap_system(void) { return 0; }
int __wrap_sleep(void) { return 0; }
int __wrap_usleep(void) { return 0; }
int __wrap_nanosleep(void) { return 0; }

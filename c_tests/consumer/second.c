/* Calls second.rs before main, in whichever program this is linked into. */
#include <stdbool.h>
#include <stdlib.h>

bool second_catches(void);

__attribute__((constructor)) static void call_second(void)
{
    if (!second_catches())
        abort();
}

/* Linked into both builds: records at exit whether the library's functions ran. */
#include <stdio.h>
#include <stdlib.h>

unsigned long ringmaze_legacy_calls(void) __attribute__((weak));

__attribute__((destructor(101))) static void report(void)
{
    const char *path = getenv("RINGMAZE_CALLS_FILE");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%lu", ringmaze_legacy_calls ? ringmaze_legacy_calls() : 0);
        fclose(file);
    }
}

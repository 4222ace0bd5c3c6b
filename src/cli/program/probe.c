/*
 * Linked into every build that is compared. Before main, it puts a generated maze in place of the
 * program's own; after main, it reports on the run. Its files are in the folder RINGMAZE_RUN.
 *
 * It calls only ISO C, because a program is free to name its own globals read, write or fork.
 */
#include <stdio.h>
#include <stdlib.h>

/* Defined after the program's text, where even a static maze is in view. */
extern const struct { int *cells; int rows, cols; } ringmaze_probe_maze;

/* Where there are priorities, run before the program's constructors and after its destructors. */
#ifdef __APPLE__
#define OUTERMOST(kind) __attribute__((kind))
#else
#define OUTERMOST(kind) __attribute__((kind(101)))
#endif

#ifdef WITH_LIBRARY
unsigned long ringmaze_legacy_calls(void), ringmaze_unfilled_(void);
#else
/*
 * Stand-ins. This build must not use the library, so an attempt to bind counts as a call. It leaves
 * a number that a program will not write here by overrunning an array.
 */
#define ATTEMPTED 0x62696E64UL
static unsigned long attempt;

int ringmaze_bind(const void *binding)
{
    (void)binding;
    attempt = ATTEMPTED;
    return 0;
}

int ringmaze_bind_dialect(const void *binding, const void *dialect)
{
    (void)dialect;
    return ringmaze_bind(binding);
}

unsigned long ringmaze_legacy_calls(void) { return attempt == ATTEMPTED; }
static unsigned long ringmaze_unfilled_(void) { return 0; }
#endif

static FILE *open_in_run(const char *name, const char *mode)
{
    char path[4096];
    const char *folder = getenv("RINGMAZE_RUN");
    if (!folder || snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return NULL;
    return fopen(path, mode);
}

OUTERMOST(constructor) static void exchange_mazes(void)
{
    int *cells = ringmaze_probe_maze.cells;
    size_t count = (size_t)ringmaze_probe_maze.rows * ringmaze_probe_maze.cols;
    FILE *file = open_in_run("given-maze", "rb");
    if (file) {
        if (fread(cells, sizeof *cells, count, file) != count)
            abort();
        fclose(file);
    } else if (cells && (file = open_in_run("own-maze", "wb"))) {
        fwrite(&ringmaze_probe_maze.cols, sizeof(int), 1, file);
        fwrite(cells, sizeof *cells, count, file);
        fclose(file);
    }
#ifdef UNBUFFERED
    /* A trap flushes nothing. */
    setvbuf(stdout, NULL, _IONBF, 0);
#endif
}

/* The positions tell how much was printed, wherever it went. */
OUTERMOST(destructor) static void report(void)
{
    long printed, complained;
    FILE *file;
    fflush(NULL);
    printed = ftell(stdout);
    complained = ftell(stderr);
    if ((file = open_in_run("report", "w"))) {
        fprintf(file, "%lu %ld %ld %lu", ringmaze_legacy_calls(), printed, complained,
                ringmaze_unfilled_());
        fclose(file);
    }
}

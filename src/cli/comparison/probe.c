/*
 * Linked into every build that is compared, after maze_file.c. Before main, it puts another maze in
 * the program's table. After main, it reports on the run.
 */

#ifdef WITH_LIBRARY
unsigned long ringmaze_legacy_calls(void), ringmaze_unfilled_(void);
/* They would pull in the library's print_maze, which a program on the search API may define. */
#ifdef __ELF__
#pragma weak ringmaze_legacy_calls
#pragma weak ringmaze_unfilled_
#endif
#else
/* Stand-ins. This build must not use the library, so an attempt to bind it is reported. */
int ringmaze_bind(const void *binding)
{
    FILE *const file = open_in_run("bound", "w");
    (void)binding;
    if (file) {
        fputs("yes", file);
        fclose(file);
    }
    return 0;
}

int ringmaze_bind_dialect(const void *binding, const void *dialect)
{
    (void)dialect;
    return ringmaze_bind(binding);
}

unsigned long ringmaze_legacy_calls(void) { return 0; }
static unsigned long ringmaze_unfilled_(void) { return 0; }
#endif

static unsigned long ask(unsigned long (*library)(void)) { return library ? library() : 0; }

OUTERMOST(constructor) static void begin_run(void)
{
    if (regions[0])
        exchange_mazes(regions[0]);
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
        fprintf(file, "%lu %ld %ld %lu", ask(ringmaze_legacy_calls), printed, complained,
                ask(ringmaze_unfilled_));
        fclose(file);
    }
}

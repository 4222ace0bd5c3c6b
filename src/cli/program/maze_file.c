/*
 * Puts another maze in a program's table before main. It is the start of both the recorder and
 * probe.c, after the array `regions`. Its files are in the folder RINGMAZE_RUN.
 *
 * It calls only ISO C where it can, as a program is free to name its own globals read or write.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Where there are priorities, run before the program's constructors and after its destructors. */
#ifdef __APPLE__
#define OUTERMOST(kind) __attribute__((kind))
#else
#define OUTERMOST(kind) __attribute__((kind(101)))
#endif

#ifdef HAS_CONST_TABLE
#include <sys/mman.h>

/* A const table is in read-only memory. 4096 is the smallest size of a page, not the only one. */
static void unprotect(const struct region *table)
{
    const uintptr_t start = (uintptr_t)table->start;
    uintptr_t page = 4096;
    while (page < 1 << 20 && mprotect((void *)(start - start % page), start % page + table->size,
                                      PROT_READ | PROT_WRITE))
        page *= 2;
}
#else
#define unprotect(table)
#endif

static FILE *open_in_run(const char *name, const char *mode)
{
    char path[4096];
    const char *folder = getenv("RINGMAZE_RUN");
    if (!folder || snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return NULL;
    return fopen(path, mode);
}

static void save_maze(const struct region *table, const char *mode)
{
    FILE *const file = open_in_run("maze", mode);
    if (file) {
        fwrite(table->start, 1, table->size, file);
        fclose(file);
    }
}

/* Loads the run's maze and returns 1, or if it was given none, saves the program's own. */
static int exchange_mazes(const struct region *table)
{
    FILE *const file = open_in_run("maze", "rb");
    if (!file) {
        save_maze(table, "wb");
        return 0;
    }
    unprotect(table);
    if (fread(table->start, 1, table->size, file) != table->size)
        abort();
    fclose(file);
    return 1;
}

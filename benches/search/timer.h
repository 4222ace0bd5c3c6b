/*
 * What the timers share. Each reads a job: rows, cols, a pair count, the pairs of cells and the
 * walls, all as 32-bit words. It checks that the library and plain C agree, and then prints a line
 * for each thing that it times: the nanoseconds a call, and the thing's name.
 */
#ifndef TIMER_H
#define TIMER_H

#include "check.h"
#include "ringmaze.h"
#include <time.h>

enum { REPEATS = 5, PAIRS_A_FLOOD = 8, MOST_COLUMNS = 48 };

struct job {
    uint32_t rows, cols;
    size_t cells, pairs, floods; /* A search of the whole grid is timed from fewer of the pairs. */
    const ringmaze_cell *ends;   /* The start and the goal of each pair. */
    int *walls;
};

static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    CHECK(memory);
    return memory;
}

static inline void *read_words(size_t count)
{
    void *words = allocate(count, 4);
    CHECK(fread(words, 4, count, stdin) == count);
    return words;
}

static inline struct job read_job(void)
{
    const uint32_t *header = read_words(3);
    struct job job = {header[0], header[1], (size_t)header[0] * header[1], header[2],
                      header[2] / PAIRS_A_FLOOD, NULL, NULL};
    job.ends = read_words(4 * job.pairs);
    job.walls = read_words(job.cells);
    return job;
}

/* Row by row, with 0 for a wall: 1 to 5 in square patches, or else 1 to 255 for each cell. */
static inline uint8_t *make_costs(const struct job *job, int in_patches)
{
    enum { PATCH_SIDE = 12 };
    uint8_t *const dice = allocate(job->cells, 1), *const costs = allocate(job->cells, 1);
    for (size_t i = 0; i < job->cells; i++) {
        const size_t row = i / job->cols, col = i % job->cols;
        const size_t patch = (row - row % PATCH_SIDE) * job->cols + col - col % PATCH_SIDE;
        dice[i] = rand() % 255;
        costs[i] = job->walls[i] ? 0 : 1 + (in_patches ? dice[patch] % 5 : dice[i]);
    }
    return costs;
}

/* This thread's own time, so that other work on the machine counts for less. */
static inline double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static struct { const char *name; double best; } columns[MOST_COLUMNS];
static int column;

/* Runs `call` with the start and goal of `count` pairs, and keeps the best mean in the next column. */
#define TIME(label, count, call) do { \
    const double begin = now(); \
    for (size_t i = 0; i < (count); i++) { \
        const ringmaze_cell start = job.ends[2 * i], goal = job.ends[2 * i + 1]; \
        (void)start, (void)goal, (void)(call); \
        __asm__ volatile("" : : : "memory"); \
    } \
    const double mean = (now() - begin) / (count); \
    if (columns[column].best == 0 || mean < columns[column].best) \
        columns[column].best = mean; \
    columns[column++].name = label; \
} while (0)

/* The name of a rival's time is that of the library's, then " by ", and then the rival's own. */
#define BY(label, rival) label " by " rival

/* Runs the TIMEs in `pass` several times, so that plain C and the library take turns. */
static inline void report(void (*pass)(void))
{
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        column = 0;
        pass();
    }
    for (int i = 0; i < column; i++)
        printf("%f %s\n", columns[i].best, columns[i].name);
}

#endif

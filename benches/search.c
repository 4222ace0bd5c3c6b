/*
 * Times the archive against the plain search on one map, after checking that they agree.
 * Reads rows, cols, a pair count, the pairs and the cells, all as 32-bit words. Prints nanoseconds
 * a call: loading, then plain and library for each of reachable, path and distances.
 */
#include "check.h"
#include "plain_search.h"
#include <time.h>

enum { REPEATS = 5, PAIRS_A_FLOOD = 8 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static void *read_words(size_t count)
{
    void *words = malloc(4 * count);
    CHECK(words && fread(words, 4, count, stdin) == count);
    return words;
}

/* Runs `call` for the first `count` pairs, and keeps the best mean so far in the next column. */
#define TIME(count, call) do { \
    double begin = now(), mean; \
    for (size_t i = 0; i < (count); i++) { \
        call; \
        __asm__ volatile("" : : "r"(path), "r"(p.steps) : "memory"); \
    } \
    mean = (now() - begin) / (count); \
    if (repeat == 0 || mean < *column) \
        *column = mean; \
    column++; \
} while (0)

int main(void)
{
    const uint32_t *header = read_words(3);
    const size_t cells = (size_t)header[0] * header[1], pairs = header[2];
    const size_t floods = pairs / PAIRS_A_FLOOD;
    const struct { ringmaze_cell start, goal; } *pair = read_words(4 * pairs);
    const struct plain p = {header[0], header[1], read_words(cells), malloc(4 * cells), malloc(8 * cells)};
    ringmaze_cell *path = malloc(8 * cells);
    uint32_t *steps = malloc(4 * cells);
    double best[7];
    size_t count;
    ringmaze *m;
    CHECK(p.steps && p.queue && path && steps && ringmaze_new(p.rows, p.cols, &m) == 0);
    CHECK(ringmaze_load_ints(m, p.walls, p.cols) == 0);

    for (size_t i = 0; i < floods; i++) {
        CHECK(ringmaze_path(m, pair[i].start, pair[i].goal, path, cells, &count) == 0);
        CHECK(count == plain_path(p, pair[i].start, pair[i].goal, path));
        plain_distances(p, pair[i].start);
        CHECK(ringmaze_distances(m, &pair[i].start, 1, UINT32_MAX, steps, cells) == 0);
        CHECK(plain_agrees(p, steps));
    }
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double *column = best;
        TIME(floods, CHECK(ringmaze_load_ints(m, p.walls, p.cols) == 0));
        TIME(pairs, CHECK(plain_search(p, pair[i].start, pair[i].goal)));
        TIME(pairs, CHECK(ringmaze_reachable(m, pair[i].start, pair[i].goal) == 0));
        TIME(pairs, CHECK(plain_path(p, pair[i].start, pair[i].goal, path)));
        TIME(pairs, CHECK(ringmaze_path(m, pair[i].start, pair[i].goal, path, cells, &count) == 0));
        TIME(floods, plain_distances(p, pair[i].start));
        TIME(floods, CHECK(ringmaze_distances(m, &pair[i].start, 1, UINT32_MAX, p.steps, cells) == 0));
    }
    for (int i = 0; i < 7; i++)
        printf("%f\n", best[i]);
    return 0;
}

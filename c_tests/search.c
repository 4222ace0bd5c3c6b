/* The search API against the plain search, on several threads at once, each with its own handles.
   With -DNO_THREADS they run one after another. */
#include "check.h"
#include "plain_search.h"
#include <string.h>
#ifndef NO_THREADS
#include <pthread.h>
#endif

enum { THREADS = 4, GRIDS = 40, QUERIES = 5, LONGEST_SIDE = 70, PADDING = 3 };

static uint32_t below(uint32_t *state, uint32_t limit)
{
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) % limit;
}

static ringmaze_cell any_cell(uint32_t *state, struct plain p)
{
    ringmaze_cell cell;
    cell.row = below(state, p.rows);
    cell.col = below(state, p.cols);
    return cell;
}

static void check_queries(ringmaze *m, struct plain p, ringmaze_cell start, ringmaze_cell goal)
{
    const size_t cells = (size_t)p.rows * p.cols;
    ringmaze_cell *path = malloc(cells * sizeof *path);
    uint32_t *steps = malloc(cells * sizeof *steps);
    const size_t expected = plain_path(p, start, goal, path);
    const ringmaze_status found = expected ? RINGMAZE_OK : RINGMAZE_NO_PATH;
    size_t count = 99;

    CHECK(ringmaze_reachable(m, start, goal) == found);
    CHECK(ringmaze_path(m, start, goal, NULL, 0, &count) == found && count == expected);
    memset(path, 0xFF, cells * sizeof *path);
    CHECK(ringmaze_path(m, start, goal, path, expected, &count) == found && count == expected);
    plain_distances(p, &start, 1, UINT32_MAX);
    for (size_t i = 0; i < count; i++) {
        const ringmaze_cell at = path[i], next = i + 1 < count ? path[i + 1] : goal;
        CHECK(p.steps[PLAIN_AT(p, at.row, at.col)] == i);
        CHECK(abs((int)(at.row - next.row)) + abs((int)(at.col - next.col)) == (i + 1 < count));
    }
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, steps, cells) == RINGMAZE_OK);
    CHECK(plain_agrees(p, steps));
    free(path);
    free(steps);
}

/* Even grids are allocated and loaded from ints. Odd ones are in exactly enough memory, which is
   not initialised, and are loaded from padded bytes. */
static void check_grid(uint32_t *state, int odd)
{
    const uint32_t rows = 1 + below(state, LONGEST_SIDE), cols = 1 + below(state, LONGEST_SIDE);
    const uint32_t percent = below(state, 45);
    const size_t cells = (size_t)rows * cols, size = ringmaze_memory_size(rows, cols);
    const struct plain p = {rows, cols, malloc(4 * cells), malloc(4 * cells), malloc(8 * cells)};
    uint8_t *bytes = malloc((rows - 1) * (cols + PADDING) + cols);
    void *memory = malloc(size);
    ringmaze *m;

    for (size_t i = 0; i < cells; i++) {
        const int wall = below(state, 100) < percent;
        p.walls[i] = wall * (i % 2 ? -1 : 256);
        bytes[i / cols * (cols + PADDING) + i % cols] = wall * (i % 2 ? 1 : 128);
    }
    CHECK(size == RINGMAZE_MEMORY_SIZE(rows, cols));
    CHECK((odd ? ringmaze_init(memory, size, rows, cols, &m) : ringmaze_new(rows, cols, &m)) == 0);
    CHECK((odd ? ringmaze_load_bytes(m, bytes, cols + PADDING)
               : ringmaze_load_ints(m, p.walls, cols)) == 0);
    for (int i = 0; i < QUERIES; i++) {
        const ringmaze_cell start = any_cell(state, p), goal = any_cell(state, p);
        const ringmaze_cell flipped = any_cell(state, p);
        int *wall = &p.walls[PLAIN_AT(p, flipped.row, flipped.col)];
        check_queries(m, p, start, goal);
        CHECK(ringmaze_set_wall(m, flipped, *wall = *wall ? 0 : 512) == RINGMAZE_OK);
    }
    ringmaze_free(m);
    free(memory);
    free(bytes);
    free(p.walls);
    free(p.steps);
    free(p.queue);
}

static void *check_grids(void *state)
{
    for (int i = 0; i < GRIDS; i++)
        check_grid(state, i % 2);
    return NULL;
}

int main(void)
{
    uint32_t seeds[THREADS] = {1, 2, 3, 4};
#ifdef NO_THREADS
    for (int i = 0; i < THREADS; i++)
        check_grids(&seeds[i]);
#else
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, check_grids, &seeds[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
#endif
    puts("ok");
    return 0;
}

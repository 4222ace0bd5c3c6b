/* A grid with no rules: reachable, path, distances with caps and many sources, and the loads. */
#include "plain_search.h"
#include "tuned.h"

enum { FEW = 8, CELLS_A_SOURCE = 20, SMALL_CAP = 10 };

static struct job job;
static struct plain p;
static struct bordered even;
static ringmaze *m;
static ringmaze_cell *path, *crowd;
static uint8_t *wall_bytes;
static size_t count, crowd_size;
static uint32_t large_cap, steps;

static void distances(const ringmaze_cell *sources, size_t source_count, uint32_t max)
{
    CHECK(ringmaze_distances(m, sources, source_count, max, p.steps, job.cells) == 0);
}

static size_t path_by_stacks(ringmaze_cell start, ringmaze_cell goal)
{
    return two_stacks(&even, start, goal) ? trace(&even, place(&even, start), place(&even, goal), path) : 0;
}

static size_t path_by_queue(ringmaze_cell start, ringmaze_cell goal)
{
    branch_free_queue(&even, &start, 1, UINT32_MAX, place(&even, goal));
    return walk_back(&even, goal, path);
}

static void pass(void)
{
    TIME(BY("reachable", "two stacks"), job.pairs, CHECK(two_stacks(&even, start, goal)));
    TIME(BY("reachable", "the branch-free queue"), job.pairs,
         branch_free_queue(&even, &start, 1, UINT32_MAX, place(&even, goal)));
    TIME("reachable", job.pairs, CHECK(ringmaze_reachable(m, start, goal) == 0));
    TIME(BY("path", "the textbook queue"), job.pairs, CHECK(plain_path(p, start, goal, path)));
    TIME(BY("path", "two stacks"), job.pairs, CHECK(path_by_stacks(start, goal)));
    TIME(BY("path", "the branch-free queue"), job.pairs, CHECK(path_by_queue(start, goal)));
    TIME("path", job.pairs, CHECK(ringmaze_path(m, start, goal, path, job.cells, &count) == 0));
    TIME("nearest of one", job.pairs,
         CHECK(ringmaze_nearest(m, start, &goal, 1, path, job.cells, &count, &steps) == 0));
#define DISTANCES(label, sources, source_count, max) \
    TIME(BY(label, "the textbook queue"), job.floods, plain_distances(p, sources, source_count, max)); \
    TIME(BY(label, "the branch-free queue"), job.floods, \
         branch_free_queue(&even, sources, source_count, max, NO_GOAL)); \
    TIME(label, job.floods, distances(sources, source_count, max))
    DISTANCES("distances", &start, 1, UINT32_MAX);
    DISTANCES("small cap", &start, 1, SMALL_CAP);
    DISTANCES("large cap", &start, 1, large_cap);
    DISTANCES("few sources", job.ends + FEW * i, FEW, UINT32_MAX);
    DISTANCES("many sources", crowd + i, crowd_size, UINT32_MAX);
    TIME("load_ints", job.pairs, CHECK(ringmaze_load_ints(m, p.walls, p.cols) == 0));
    TIME("load_bytes", job.pairs, CHECK(ringmaze_load_bytes(m, wall_bytes, p.cols) == 0));
}

/* The textbook queue is the model for the library, and for the other rivals. */
static void check_distances(const ringmaze_cell *sources, size_t source_count, uint32_t max)
{
    uint32_t *const field = (uint32_t *)path;
    plain_distances(p, sources, source_count, max);
    CHECK(ringmaze_distances(m, sources, source_count, max, field, job.cells) == 0);
    CHECK(plain_agrees(p, field));
    branch_free_queue(&even, sources, source_count, max, NO_GOAL);
    check_field(&even, field);
}

static void check_path(ringmaze_cell start, ringmaze_cell goal)
{
    const size_t cells = plain_path(p, start, goal, path);
    CHECK(ringmaze_path(m, start, goal, path, job.cells, &count) == 0 && count == cells);
    CHECK(path_by_stacks(start, goal) == cells && path_by_queue(start, goal) == cells);
}

int main(void)
{
    job = read_job();
    p = (struct plain){job.rows, job.cols, job.walls, allocate(job.cells, 4), allocate(job.cells, 16)};
    path = allocate(job.cells, sizeof *path), wall_bytes = allocate(job.cells, 1);
    uint8_t *const ones = allocate(job.cells, 1);
    for (size_t i = 0; i < job.cells; i++)
        wall_bytes[i] = job.walls[i] != 0, ones[i] = !job.walls[i];
    even = make_bordered(&job, ones);
    large_cap = (job.rows + job.cols) / 2;
    crowd_size = job.cells / CELLS_A_SOURCE;
    crowd = allocate(crowd_size + job.floods, sizeof *crowd);
    for (size_t i = 0; i < crowd_size + job.floods; i++)
        crowd[i] = (ringmaze_cell){rand() % job.rows, rand() % job.cols};
    CHECK(ringmaze_new(p.rows, p.cols, &m) == 0 && ringmaze_load_bytes(m, wall_bytes, p.cols) == 0);

    for (const ringmaze_cell *ends = job.ends; ends < job.ends + 2 * job.floods; ends += 2) {
        check_path(ends[0], ends[1]);
        check_distances(ends, 1, UINT32_MAX);
        check_distances(ends, 1, large_cap);
        check_distances(ends, FEW, UINT32_MAX);
    }
    check_distances(crowd, crowd_size, UINT32_MAX);
    report(pass);
    return 0;
}

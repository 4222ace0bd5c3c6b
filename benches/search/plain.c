/*
 * A grid with no rules. Times plain C and then the library for each of: reachable, path, distances,
 * distances with a small and with a large cap, and from a few and from many sources. Last comes
 * the library's loading of the walls.
 */
#include "plain_search.h"
#include "timer.h"

enum { FEW = 8, CELLS_A_SOURCE = 20, SMALL_CAP = 10 };

static struct job job;
static struct plain p;
static ringmaze *m;
static ringmaze_cell *path, *crowd;
static size_t count, crowd_size;
static uint32_t large_cap;

static void distances(const ringmaze_cell *sources, size_t source_count, uint32_t max)
{
    CHECK(ringmaze_distances(m, sources, source_count, max, p.steps, job.cells) == 0);
}

static void pass(void)
{
    TIME(job.pairs, CHECK(plain_search(p, start, goal)));
    TIME(job.pairs, CHECK(ringmaze_reachable(m, start, goal) == 0));
    TIME(job.pairs, CHECK(plain_path(p, start, goal, path)));
    TIME(job.pairs, CHECK(ringmaze_path(m, start, goal, path, job.cells, &count) == 0));
#define BOTH(sources, source_count, max) \
    TIME(job.floods, plain_distances(p, sources, source_count, max)); \
    TIME(job.floods, distances(sources, source_count, max))
    BOTH(&start, 1, UINT32_MAX);
    BOTH(&start, 1, SMALL_CAP);
    BOTH(&start, 1, large_cap);
    BOTH(job.ends + FEW * i, FEW, UINT32_MAX);
    BOTH(crowd + i, crowd_size, UINT32_MAX);
    TIME(job.floods, CHECK(ringmaze_load_ints(m, p.walls, p.cols) == 0));
}

static void check_distances(const ringmaze_cell *sources, size_t source_count, uint32_t max)
{
    uint32_t *const steps = (uint32_t *)path;
    plain_distances(p, sources, source_count, max);
    CHECK(ringmaze_distances(m, sources, source_count, max, steps, job.cells) == 0);
    CHECK(plain_agrees(p, steps));
}

int main(void)
{
    job = read_job();
    p = (struct plain){job.rows, job.cols, job.walls, allocate(job.cells, 4), allocate(job.cells, 16)};
    path = allocate(job.cells, sizeof *path);
    large_cap = (job.rows + job.cols) / 2;
    crowd_size = job.cells / CELLS_A_SOURCE;
    crowd = allocate(crowd_size + job.floods, sizeof *crowd);
    for (size_t i = 0; i < crowd_size + job.floods; i++)
        crowd[i] = (ringmaze_cell){rand() % job.rows, rand() % job.cols};
    CHECK(ringmaze_new(p.rows, p.cols, &m) == 0 && ringmaze_load_ints(m, p.walls, p.cols) == 0);

    for (const ringmaze_cell *ends = job.ends; ends < job.ends + 2 * job.floods; ends += 2) {
        CHECK(ringmaze_path(m, ends[0], ends[1], path, job.cells, &count) == 0);
        CHECK(count == plain_path(p, ends[0], ends[1], path));
        check_distances(ends, 1, UINT32_MAX);
        check_distances(ends, 1, large_cap);
        check_distances(ends, FEW, UINT32_MAX);
    }
    check_distances(crowd, crowd_size, UINT32_MAX);
    report(pass);
    return 0;
}

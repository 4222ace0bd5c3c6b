/*
 * Rules and local queries. Times plain C and then the library for each of: a path by eight steps,
 * distances by eight steps, regions, within and nearest.
 */
#include "plain_rules.h"

enum { RANGE = 8, GOALS = 50, LOCAL_QUERIES = 4000 };

static struct job job;
static struct bordered even;
static ringmaze *plain, *jumping, *eight;
static ringmaze_cell *path, *places;
static ringmaze_reach *near;
static uint32_t *field, number;
static size_t count;

static ringmaze *make(uint32_t rules, const uint8_t *costs)
{
    ringmaze *m;
    CHECK(ringmaze_new_with(job.rows, job.cols, rules, &m) == 0);
    CHECK((costs ? ringmaze_load_costs(m, costs, job.cols) : ringmaze_load_ints(m, job.walls, job.cols)) == 0);
    if (rules == (RINGMAZE_DIAGONALS | RINGMAZE_COSTS))
        CHECK(ringmaze_set_step_costs(m, STRAIGHT, DIAGONAL) == 0);
    return m;
}

static void distances(ringmaze *m, ringmaze_cell start)
{
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, field, job.cells) == 0);
}

static void pass(void)
{
    const size_t searches = job.pairs / 2, floods = job.floods / 2;
    TIME(searches, CHECK(a_star(&even, start, goal, path, EIGHT_EVEN) != FAR));
    TIME(searches, CHECK(ringmaze_path(jumping, start, goal, path, job.cells, &count) == 0));
    TIME(floods, queue_of_eight(&even, start));
    TIME(floods, distances(eight, start));
    TIME(floods, CHECK(flood_each(&even) > 0));
    TIME(floods, CHECK(ringmaze_regions(plain, field, job.cells, &number) == 0));
    /* These two start from far more places than there are pairs, so that none stays in the cache. */
#define EACH_PLACE(call) \
    ({ for (size_t n = i; n < LOCAL_QUERIES; n += job.pairs) CHECK(call); })
    TIME(job.pairs, EACH_PLACE(plain_within(&even, places[n], RANGE, near) > 0));
    TIME(job.pairs, EACH_PLACE(ringmaze_within(plain, places[n], RANGE, near, job.cells, &count) == 0));
    TIME(job.pairs, CHECK(plain_nearest(&even, start, places + 8 * i % 1000, GOALS, path) > 0));
    TIME(job.pairs, CHECK(ringmaze_nearest(plain, start, places + 8 * i % 1000, GOALS, path, job.cells, &count, &number) == 0));
}

static void check(ringmaze_cell start, ringmaze_cell goal)
{
    uint32_t total = 0;
    CHECK(ringmaze_path(jumping, start, goal, path, job.cells, &count) == 0);
    for (size_t i = 1; i < count; i++)
        total += octile(path[i - 1], path[i]);
    CHECK(total == a_star(&even, start, goal, path, EIGHT_EVEN));
    queue_of_eight(&even, start), distances(eight, start), check_field(&even, field);
    CHECK(ringmaze_regions(plain, field, job.cells, &number) == 0 && number == flood_each(&even));
    check_field(&even, field);
    CHECK(ringmaze_within(plain, start, RANGE, near, job.cells, &count) == 0);
    CHECK(count == plain_within(&even, start, RANGE, near));
    CHECK(ringmaze_nearest(plain, start, places, GOALS, path, job.cells, &count, &number) == 0);
    CHECK(count == plain_nearest(&even, start, places, GOALS, path));
}

int main(void)
{
    job = read_job();
    uint8_t *ones = allocate(job.cells, 1);
    for (size_t i = 0; i < job.cells; i++)
        ones[i] = !job.walls[i];
    places = allocate(LOCAL_QUERIES, sizeof *places);
    for (size_t n = 0; n < LOCAL_QUERIES; n += ones[places[n].row * job.cols + places[n].col])
        places[n] = (ringmaze_cell){rand() % job.rows, rand() % job.cols};
    even = make_bordered(&job, ones);
    plain = make(0, NULL), eight = make(RINGMAZE_DIAGONALS, NULL);
    jumping = make(RINGMAZE_DIAGONALS | RINGMAZE_COSTS, ones);
    path = allocate(job.cells, sizeof *path), near = allocate(job.cells, sizeof *near);
    field = allocate(job.cells, sizeof *field);

    check(job.ends[0], job.ends[1]);
    report(pass);
    return 0;
}

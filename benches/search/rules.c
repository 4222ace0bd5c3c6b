/*
 * Rules and local queries. Times plain C and then the library for each of: a path by eight steps,
 * distances by eight steps, distances with cell costs by four steps and by eight, regions, within
 * and nearest.
 */
#include "timer.h"

#include "plain_rules.h"

enum { RANGE = 8, GOALS = 50, DEAREST = 5, LOCAL_QUERIES = 4000 };

static struct job job;
static struct bordered even, rough;
static ringmaze *plain, *jumping, *eight, *costly[2];
static ringmaze_cell *path, *places;
static ringmaze_reach *near;
static uint32_t *field, number;
static size_t count;

static struct bordered make_bordered(const uint8_t *costs)
{
    const size_t cells = (size_t)(job.rows + 2) * (job.cols + 2);
    struct bordered b = {job.rows, job.cols, job.cols + 2, allocate(cells, 1), allocate(cells, 4),
                         allocate(cells, 4), allocate(cells, 4), allocate(cells, 4),
                         allocate(cells, 4), 0, allocate(8 * cells, 8), 0};
    for (uint32_t row = 0; row < job.rows; row++)
        memcpy(b.cost + place(&b, (ringmaze_cell){row, 0}), costs + (size_t)row * job.cols, job.cols);
    return b;
}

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
    TIME(searches, CHECK(a_star(&even, start, goal, path) != FAR));
    TIME(searches, CHECK(ringmaze_path(jumping, start, goal, path, job.cells, &count) == 0));
    TIME(floods, queue_of_eight(&even, start));
    TIME(floods, distances(eight, start));
    TIME(floods, dijkstra(&rough, start, 0));
    TIME(floods, distances(costly[0], start));
    TIME(floods, dijkstra(&rough, start, 1));
    TIME(floods, distances(costly[1], start));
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

static void check_field(const struct bordered *b)
{
    for (size_t i = 0; i < job.cells; i++)
        CHECK(field[i] == b->distance[place(b, (ringmaze_cell){i / job.cols, i % job.cols})]);
}

static void check(ringmaze_cell start, ringmaze_cell goal)
{
    uint32_t total = 0;
    CHECK(ringmaze_path(jumping, start, goal, path, job.cells, &count) == 0);
    for (size_t i = 1; i < count; i++)
        total += octile(path[i - 1], path[i]);
    CHECK(total == a_star(&even, start, goal, path));
    queue_of_eight(&even, start), distances(eight, start), check_field(&even);
    dijkstra(&rough, start, 0), distances(costly[0], start), check_field(&rough);
    dijkstra(&rough, start, 1), distances(costly[1], start), check_field(&rough);
    CHECK(ringmaze_regions(plain, field, job.cells, &number) == 0 && number == flood_each(&even));
    check_field(&even);
    CHECK(ringmaze_within(plain, start, RANGE, near, job.cells, &count) == 0);
    CHECK(count == plain_within(&even, start, RANGE, near));
    CHECK(ringmaze_nearest(plain, start, places, GOALS, path, job.cells, &count, &number) == 0);
    CHECK(count == plain_nearest(&even, start, places, GOALS, path));
}

int main(void)
{
    job = read_job();
    uint8_t *ones = allocate(job.cells, 1), *costs = allocate(job.cells, 1);
    for (size_t i = 0; i < job.cells; i++) {
        ones[i] = !job.walls[i];
        costs[i] = ones[i] * (1 + rand() % DEAREST);
    }
    places = allocate(LOCAL_QUERIES, sizeof *places);
    for (size_t n = 0; n < LOCAL_QUERIES; n += ones[places[n].row * job.cols + places[n].col])
        places[n] = (ringmaze_cell){rand() % job.rows, rand() % job.cols};
    even = make_bordered(ones), rough = make_bordered(costs);
    plain = make(0, NULL), eight = make(RINGMAZE_DIAGONALS, NULL);
    jumping = make(RINGMAZE_DIAGONALS | RINGMAZE_COSTS, ones);
    costly[0] = make(RINGMAZE_COSTS, costs), costly[1] = make(RINGMAZE_DIAGONALS | RINGMAZE_COSTS, costs);
    path = allocate(job.cells, sizeof *path), near = allocate(job.cells, sizeof *near);
    field = allocate(job.cells, sizeof *field);

    check(job.ends[0], job.ends[1]);
    report(pass);
    return 0;
}

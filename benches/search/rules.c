/* Even costs: paths and distances by eight steps, regions, and the queries around one cell. */
#include "textbook.h"

enum { RANGE = 8, GOALS = 50, LOCAL_QUERIES = 4000, SHORT_PATHS = 1000, SHORT_WAY = 20 };

static struct job job;
static struct bordered even;
static ringmaze *plain, *jumping, *eight;
static ringmaze_cell *path, *places, *close_by;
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
    TIME(BY("path of eight", "a heap"), searches, CHECK(a_star(&even, start, goal, path, EIGHT_EVEN) != FAR));
    TIME("path of eight", searches, CHECK(ringmaze_path(jumping, start, goal, path, job.cells, &count) == 0));
    TIME(BY("distances of eight", "a queue"), floods, queue_of_eight(&even, start));
    TIME("distances of eight", floods, distances(eight, start));
    TIME(BY("regions", "floods"), floods, CHECK(flood_each(&even) > 0));
    TIME("regions", floods, CHECK(ringmaze_regions(plain, field, job.cells, &number) == 0));
    TIME(BY("nearest", "a queue"), job.pairs,
         CHECK(plain_nearest(&even, start, places + 8 * i % 1000, GOALS, path) > 0));
    TIME("nearest", job.pairs,
         CHECK(ringmaze_nearest(plain, start, places + 8 * i % 1000, GOALS, path, job.cells, &count, &number) == 0));
    /* These start from far more places than there are pairs, so that none stays in the cache. */
#define EACH_PLACE(label, places, call) \
    TIME(label, job.pairs, ({ for (size_t n = i; n < places; n += job.pairs) CHECK(call); }))
    EACH_PLACE(BY("within", "a queue"), LOCAL_QUERIES, plain_within(&even, places[n], RANGE, near) > 0);
    EACH_PLACE("within", LOCAL_QUERIES, ringmaze_within(plain, places[n], RANGE, near, job.cells, &count) == 0);
    EACH_PLACE(BY("short path of eight", "a heap"), SHORT_PATHS,
               a_star(&even, places[n], close_by[n], path, EIGHT_EVEN) != FAR);
    EACH_PLACE("short path of eight", SHORT_PATHS,
               ringmaze_path(jumping, places[n], close_by[n], path, job.cells, &count) == 0);
}

/* Each goal is up to SHORT_WAY rows and columns from its place, and no long detour away. */
static void choose_close_goals(void)
{
    close_by = allocate(SHORT_PATHS, sizeof *close_by);
    for (size_t n = 0; n < SHORT_PATHS; n++) {
        const size_t reached = plain_within(&even, places[n], 3 * SHORT_WAY, near);
        do
            close_by[n] = near[rand() % reached].cell;
        while (abs((int)(close_by[n].row - places[n].row)) > SHORT_WAY ||
               abs((int)(close_by[n].col - places[n].col)) > SHORT_WAY);
    }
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

    choose_close_goals();
    check(job.ends[0], job.ends[1]);
    check(places[0], close_by[0]);
    report(pass);
    return 0;
}

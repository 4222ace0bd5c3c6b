/*
 * Uneven costs: distances, a path, a spread from a few sources, and a spread from every cell, as for
 * a flee map. Each is by four steps and by eight.
 *
 * The argument is the kind of costs: "patches" of 1 to 5, or a "random" 1 to 255 for each cell.
 */
#include "textbook.h"
#include "tuned.h"

enum { FEW = 4, MOST_FIELDS = 64 };

static struct job job;
static struct bordered rough;
static ringmaze *grids[2];
static ringmaze_cell *path;
static uint8_t *costs;
/* For each kind of moves, the head starts of each spread: from a few cells, and from all. */
static uint32_t *head_starts[2][2][MOST_FIELDS];
static uint32_t *field;
static size_t count, fields;
static int in_patches;

static void distances(ringmaze *m, ringmaze_cell start)
{
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, field, job.cells) == 0);
}

static void spread(ringmaze *m, const uint32_t *from)
{
    memcpy(field, from, 4 * job.cells);
    CHECK(ringmaze_spread(m, field, job.cells) == 0);
}

static size_t path_by_dial(ringmaze_cell start, ringmaze_cell goal)
{
    branch_free_dial(&rough, start, place(&rough, goal));
    return walk_back(&rough, goal, path);
}

#define BOTH(label, count, heap, library) do { \
    enum moves moves = FOUR; \
    TIME(BY(label " of four", "a heap"), count, heap); \
    TIME(label " of four", count, library); \
    moves = EIGHT; \
    TIME(BY(label " of eight", "a heap"), count, heap); \
    TIME(label " of eight", count, library); \
} while (0)

static void pass(void)
{
    const size_t floods = job.floods / 2, searches = job.pairs / 4;
    if (in_patches) {
        TIME(BY("distances of four", "Dial"), floods, branch_free_dial(&rough, start, NO_GOAL));
        TIME(BY("path of four", "Dial"), searches, CHECK(path_by_dial(start, goal)));
    }
    BOTH("distances", floods, dijkstra(&rough, start, moves), distances(grids[moves], start));
    BOTH("path", searches, CHECK(a_star(&rough, start, goal, path, moves) != FAR),
         CHECK(ringmaze_path(grids[moves], start, goal, path, job.cells, &count) == 0));
    BOTH("spread", fields, plain_spread(&rough, head_starts[moves][0][i], moves),
         spread(grids[moves], head_starts[moves][0][i]));
    BOTH("flee map", fields, plain_spread(&rough, head_starts[moves][1][i], moves),
         spread(grids[moves], head_starts[moves][1][i]));
    TIME("load_costs", job.floods, CHECK(ringmaze_load_costs(grids[FOUR], costs, job.cols) == 0));
}

/* A flee map starts from the distances times -1.2. */
static void make_head_starts(enum moves moves, size_t n)
{
    uint32_t *const few = head_starts[moves][0][n] = allocate(job.cells, 4);
    uint32_t *const all = head_starts[moves][1][n] = allocate(job.cells, 4);
    distances(grids[moves], job.ends[n]);
    for (size_t i = 0; i < job.cells; i++) {
        few[i] = FAR;
        all[i] = field[i] == FAR ? FAR : (1u << 31) - field[i] / 5 * 6;
    }
    for (size_t i = FEW * n; i < FEW * (n + 1); i++)
        few[job.ends[i].row * job.cols + job.ends[i].col] = rand() % 100;
}

static void check(enum moves moves, ringmaze_cell start, ringmaze_cell goal)
{
    ringmaze *const m = grids[moves];
    uint32_t total = 0;
    dijkstra(&rough, start, moves), distances(m, start), check_field(&rough, field);
    for (int all = 0; all < 2; all++) {
        const uint32_t *const from = head_starts[moves][all][0];
        plain_spread(&rough, from, moves), spread(m, from), check_field(&rough, field);
    }
    CHECK(ringmaze_path(m, start, goal, path, job.cells, &count) == 0);
    for (size_t i = 1; i < count; i++)
        total += rough.cost[place(&rough, path[i])] * estimate(path[i - 1], path[i], moves);
    CHECK(total == a_star(&rough, start, goal, path, moves));
    if (in_patches && moves == FOUR) {
        CHECK(path_by_dial(start, goal) > 0 && rough.distance[place(&rough, goal)] == total);
        branch_free_dial(&rough, start, NO_GOAL), distances(m, start), check_field(&rough, field);
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    in_patches = strcmp(argv[1], "patches") == 0;
    job = read_job();
    costs = make_costs(&job, in_patches);
    rough = make_bordered(&job, costs);
    path = allocate(job.cells, sizeof *path), field = allocate(job.cells, sizeof *field);
    CHECK(ringmaze_new_with(job.rows, job.cols, RINGMAZE_COSTS, &grids[FOUR]) == 0);
    CHECK(ringmaze_new_with(job.rows, job.cols, RINGMAZE_COSTS | RINGMAZE_DIAGONALS, &grids[EIGHT]) == 0);
    CHECK(ringmaze_set_step_costs(grids[EIGHT], STRAIGHT, DIAGONAL) == 0);

    fields = job.floods / 8 < MOST_FIELDS ? job.floods / 8 : MOST_FIELDS;
    for (enum moves moves = FOUR; moves <= EIGHT; moves++) {
        CHECK(ringmaze_load_costs(grids[moves], costs, job.cols) == 0);
        for (size_t n = 0; n < fields; n++)
            make_head_starts(moves, n);
        check(moves, job.ends[0], job.ends[1]);
    }
    report(pass);
    return 0;
}

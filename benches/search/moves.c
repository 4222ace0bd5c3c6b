/*
 * RINGMAZE_MOVES with costs in patches: distances from a cell, distances to it, and the loads.
 *
 * No move cuts a corner, and on open ground one cell in sixteen forbids one more, which makes it one-way.
 */
#include "textbook.h"

enum { CELLS_A_ONE_WAY = 16 };

static const struct { int down, right; uint8_t bit; } MOVES[8] = {
    {1, 0, RINGMAZE_DOWN},       {-1, 0, RINGMAZE_UP},        {0, 1, RINGMAZE_RIGHT},
    {0, -1, RINGMAZE_LEFT},      {1, 1, RINGMAZE_DOWN_RIGHT}, {1, -1, RINGMAZE_DOWN_LEFT},
    {-1, 1, RINGMAZE_UP_RIGHT},  {-1, -1, RINGMAZE_UP_LEFT},
};

static struct job job;
static struct bordered rough;
static ringmaze *m;
static uint8_t *costs, *moves, *bordered_moves;
static uint32_t *field;

/* Dijkstra's search from a cell, or backward to it. */
SPECIALISED void on_a_heap(struct bordered *b, ringmaze_cell source, const int is_backward)
{
    LOCALS;
    const uint8_t *const allowed = bordered_moves;
    forget(b, place(b, source));
    b->heap_len = 0;
    heap_push(b, 0, place(b, source));
    while (b->heap_len > 0) {
        const uint64_t entry = heap_pop(b);
        const uint32_t at = (uint32_t)entry, here = distance[at];
        if (entry >> 32 != here)
            continue;
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++) {
            const uint32_t step = MOVES[n].down * pitch + MOVES[n].right, to = is_backward ? at - step : at + step;
            if (cost[to] && allowed[is_backward ? to : at] & MOVES[n].bit) {
                const uint32_t total = here + cost[is_backward ? at : to] * (n < 4 ? STRAIGHT : DIAGONAL);
                if (total < distance[to])
                    heap_push(b, distance[to] = total, to);
            }
        }
    }
}

static void load(void)
{
    CHECK(ringmaze_load_costs(m, costs, job.cols) == 0 && ringmaze_load_moves(m, moves, job.cols) == 0);
}

static void from(ringmaze_cell start)
{
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, field, job.cells) == 0);
}

static void to(ringmaze_cell goal)
{
    CHECK(ringmaze_distances_to(m, &goal, 1, UINT32_MAX, field, job.cells) == 0);
}

static void pass(void)
{
    TIME(BY("distances", "a heap"), job.floods / 2, on_a_heap(&rough, start, 0));
    TIME("distances", job.floods / 2, (load(), from(start)));
    TIME(BY("distances_to", "a heap"), job.floods / 2, on_a_heap(&rough, goal, 1));
    TIME("distances_to", job.floods / 2, (load(), to(goal)));
}

static uint8_t moves_from(ringmaze_cell cell)
{
    const uint8_t *const cost = rough.cost + place(&rough, cell);
    uint8_t bits = 0;
    for (int n = 0; n < 8; n++)
        if (n < 4 || (cost[MOVES[n].down * rough.pitch] && cost[MOVES[n].right]))
            bits |= MOVES[n].bit;
    /* Only where there is room to go round, so that a maze stays in one piece. */
    if (bits == 0xFF && rand() % CELLS_A_ONE_WAY == 0)
        bits ^= MOVES[rand() % 8].bit;
    return bits;
}

int main(void)
{
    job = read_job();
    costs = make_costs(&job, 1), rough = make_bordered(&job, costs);
    moves = allocate(job.cells, 1), field = allocate(job.cells, sizeof *field);
    for (size_t i = 0; i < job.cells; i++)
        moves[i] = moves_from((ringmaze_cell){i / job.cols, i % job.cols});
    bordered_moves = with_border(&job, moves);
    CHECK(ringmaze_new_with(job.rows, job.cols, RINGMAZE_MOVES | RINGMAZE_COSTS, &m) == 0);
    CHECK(ringmaze_set_step_costs(m, STRAIGHT, DIAGONAL) == 0);

    load();
    on_a_heap(&rough, job.ends[0], 0), from(job.ends[0]), check_field(&rough, field);
    on_a_heap(&rough, job.ends[1], 1), to(job.ends[1]), check_field(&rough, field);
    report(pass);
    return 0;
}

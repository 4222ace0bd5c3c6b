/*
 * Prints a hash of every status, path and field on seeded grids, a line for each set of rules.
 * Different CPUs run different kernels, and must all print the same.
 */
#include "check.h"
#include "ringmaze.h"

enum { SIDE = 45, CELLS = SIDE * SIDE, GRIDS = 60, QUERIES = 4 };

static uint64_t memory[RINGMAZE_MEMORY_SIZE_WITH(SIDE, SIDE, RINGMAZE_MOVES | RINGMAZE_COSTS) / 8];
static uint8_t bytes[CELLS];
static uint32_t field[CELLS], rows, cols, seed = 1, hash;
static ringmaze_cell path[CELLS];
static ringmaze_reach near[CELLS];

static uint32_t below(uint32_t limit)
{
    seed ^= seed << 13, seed ^= seed >> 17, seed ^= seed << 5;
    return seed % limit;
}

static ringmaze_cell any_cell(void)
{
    ringmaze_cell cell;
    cell.row = below(rows);
    cell.col = below(cols);
    return cell;
}

static void mix(uint32_t number)
{
    hash = ((hash << 5 | hash >> 27) ^ number) * 0x9E3779B1u;
}

static void mix_field(ringmaze_status status)
{
    mix((uint32_t)status);
    for (size_t i = 0; i < rows * cols; i++)
        mix(field[i]);
}

static void mix_path(ringmaze_status status, const size_t *count)
{
    mix((uint32_t)status);
    for (size_t i = 0; i < *count; i++)
        mix(path[i].row * cols + path[i].col);
}

/* Costs are even, nearly even so that many paths tie, or so dear that some totals pass 32 bits. */
static ringmaze *any_grid(uint32_t rules)
{
    static const uint32_t steps[][2] = {{1, 1}, {70, 99}, {3, 1}, {1, 9}, {65535, 65534}};
    static const uint32_t costs[][3] = {{3, 1, 1}, {1, 5, 20}, {1, 5, 1}, {1, 255, 1}, {250, 6, 1}};
    const uint32_t *const step = steps[below(5)], *const cost = costs[below(5)];
    const uint32_t walls = below(40), is_winding = below(4) == 0;
    ringmaze *m;
    rows = 1 + below(SIDE), cols = 1 + below(SIDE);
    CHECK(ringmaze_init_with(memory, sizeof memory, rows, cols, rules, &m) == 0);
    for (uint32_t i = 0; i < rows * cols; i++) {
        const uint32_t row = i / cols, door = row % 4 == 1 ? cols - 1 : 0;
        const int is_wall = is_winding ? row % 2 && i % cols != door : below(100) < walls;
        bytes[i] = rules & RINGMAZE_COSTS
                       ? (uint8_t)(is_wall ? 0 : cost[0] + (below(cost[2]) ? 0 : below(cost[1])))
                       : (uint8_t)is_wall;
    }
    if (rules & RINGMAZE_COSTS)
        CHECK(ringmaze_load_costs(m, bytes, cols) == 0 && ringmaze_set_step_costs(m, step[0], step[1]) == 0);
    else
        CHECK(ringmaze_load_bytes(m, bytes, cols) == 0);
    if (rules & RINGMAZE_FENCES) {
        for (uint32_t i = 0; i < rows * cols; i++)
            bytes[i] = (uint8_t)(1 << below(is_winding ? 1 : 8));
        CHECK(ringmaze_load_fences(m, bytes, cols, 2, 4) == 0);
    }
    if (rules & RINGMAZE_MOVES) {
        for (uint32_t i = 0; i < rows * cols; i++)
            bytes[i] = (uint8_t)(below(4) ? 255 : below(256));
        CHECK(ringmaze_load_moves(m, bytes, cols) == 0);
    }
    return m;
}

static void ask(ringmaze *m)
{
    ringmaze_cell cells[3];
    size_t count;
    uint32_t distance;
    for (int i = 0; i < 3; i++)
        cells[i] = any_cell();
    mix_path(ringmaze_path(m, cells[0], cells[1], path, CELLS, &count), &count);
    mix_path(ringmaze_nearest(m, cells[0], cells + 1, 2, path, CELLS, &count, &distance), &count);
    mix((uint32_t)ringmaze_within(m, cells[0], UINT32_MAX, near, CELLS, &count));
    for (size_t i = 0; i < count; i++)
        mix(near[i].cell.row * cols + near[i].cell.col), mix(near[i].distance);
    mix_field(ringmaze_distances(m, cells, 1, UINT32_MAX, field, CELLS));
    mix_field(ringmaze_distances(m, cells, 3, field[cells[1].row * cols + cells[1].col], field, CELLS));
    mix_field(ringmaze_distances_to(m, cells + 1, 2, UINT32_MAX, field, CELLS));
    mix((uint32_t)ringmaze_next(m, field, CELLS, cells[0], path)), mix(path->row * cols + path->col);
    for (size_t i = 0; i < rows * cols; i++)
        field[i] = below(30) ? RINGMAZE_UNREACHED : UINT32_MAX - below(1u << 28);
    mix_field(ringmaze_spread(m, field, CELLS));
}

int main(void)
{
    static const uint32_t moves[] = {0, RINGMAZE_FENCES, RINGMAZE_DIAGONALS,
                                     RINGMAZE_DIAGONALS | RINGMAZE_CUT_CORNERS, RINGMAZE_MOVES};
    for (int n = 0; n < 10; n++) {
        const uint32_t rules = moves[n / 2] | (n % 2 ? RINGMAZE_COSTS : 0);
        hash = 0;
        for (int grid = 0; grid < GRIDS; grid++) {
            ringmaze *const m = any_grid(rules);
            for (int query = 0; query < QUERIES; query++)
                ask(m);
        }
        printf("rules %2u: %08lx\n", (unsigned)rules, (unsigned long)hash);
    }
    return 0;
}

/* Each set of rules from C, with no heap: known answers, and a status for each kind of bad input. */
#include "check.h"
#include "ringmaze.h"
#include <string.h>

enum { ROWS = 3, COLS = 4, CELLS = ROWS * COLS, WIDE = RINGMAZE_FENCES | RINGMAZE_COSTS };
#define FAR RINGMAZE_UNREACHED

static uint64_t memory[RINGMAZE_MEMORY_SIZE_WITH(1, 300, WIDE) / 8];
static const uint8_t walls[CELLS] = {0, 0, 1, 0, /**/ 0, 0, 1, 1, /**/ 0, 0, 0, 0};
static const ringmaze_cell start = {0, 0}, goal = {2, 3}, island = {0, 3}, outside = {ROWS, 0};
static ringmaze_cell path[CELLS], to;
static ringmaze_reach near[CELLS];
static uint32_t field[300], distance, regions;
static size_t count;
static ringmaze *m;

static ringmaze_cell at(uint32_t row, uint32_t col)
{
    const ringmaze_cell cell = {row, col};
    return cell;
}

static void make(uint32_t rules)
{
    const size_t size = ringmaze_memory_size_with(ROWS, COLS, rules);
    CHECK(size == RINGMAZE_MEMORY_SIZE_WITH(ROWS, COLS, rules));
    memset(memory, 0xA7, sizeof memory);
    CHECK(ringmaze_init_with(memory, size - 1, ROWS, COLS, rules, &m) == RINGMAZE_ERROR_BUFFER);
    CHECK(ringmaze_init_with(memory, size, ROWS, COLS, rules, &m) == RINGMAZE_OK);
    CHECK(ringmaze_load_bytes(m, walls, COLS) == RINGMAZE_OK);
}

/* Every query agrees on the cells of the path to the goal, on its length, and on the regions. */
static void expect(size_t cells, uint32_t length, uint32_t region_count)
{
    const ringmaze_cell goals[] = {{0, 2}, {2, 3}};
    CHECK(ringmaze_reachable(m, start, goal) == RINGMAZE_OK);
    CHECK(ringmaze_path(m, start, goal, path, CELLS, &count) == RINGMAZE_OK && count == cells);
    CHECK(ringmaze_nearest(m, start, goals, 2, path, cells, &count, &distance) == RINGMAZE_OK);
    CHECK(count == cells && distance == length && path[0].col == 0 && path[cells - 1].col == 3);
    CHECK(ringmaze_within(m, start, length, near, CELLS, &count) == RINGMAZE_OK);
    CHECK(near[0].distance == 0 && near[count - 1].distance == length);
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, field, CELLS) == RINGMAZE_OK);
    CHECK(field[CELLS - 1] == length && field[3] == FAR);
    CHECK(ringmaze_downhill(m, field, CELLS, goal, &to) == RINGMAZE_OK && to.col == 2);
    CHECK(ringmaze_downhill(m, field, CELLS, start, &to) == RINGMAZE_NO_PATH && to.col == 0);
    CHECK(ringmaze_distances_to(m, &goal, 1, UINT32_MAX, field, CELLS) == RINGMAZE_OK);
    CHECK(field[0] == length && field[3] == FAR);
    CHECK(ringmaze_next(m, field, CELLS, start, &to) == RINGMAZE_OK && field[to.row * COLS + to.col] < length);
    CHECK(ringmaze_next(m, field, CELLS, goal, &to) == RINGMAZE_NO_PATH && to.col == goal.col);
    CHECK(ringmaze_regions(m, field, CELLS, &regions) == RINGMAZE_OK && regions == region_count);
    CHECK(field[0] == 1 && field[2] == 0 && field[CELLS - 1] == 1);
    CHECK(ringmaze_nearest(m, start, &island, 1, path, CELLS, &count, &distance) == 1);
    CHECK(count == 0 && distance == FAR);
}

static void answers(void)
{
    /* The last of each row is padding. */
    static const uint8_t costs[] = {1, 9, 0, 1, 7, /**/ 1, 9, 0, 0, 7, /**/ 1, 2, 1, 3};
    make(0);
    expect(6, 5, 2);
    make(RINGMAZE_DIAGONALS);
    expect(5, 4, 2);
    make(RINGMAZE_DIAGONALS | RINGMAZE_CUT_CORNERS);
    expect(4, 3, 2);

    make(RINGMAZE_FENCES);
    CHECK(ringmaze_set_fence(m, at(0, 1), start, 1) == RINGMAZE_OK);
    CHECK(ringmaze_set_fence(m, at(0, 1), at(1, 1), 1) == RINGMAZE_OK);
    expect(6, 5, 3);
    CHECK(ringmaze_set_fence(m, start, at(0, 1), 0) == RINGMAZE_OK);
    expect(6, 5, 2);

    make(RINGMAZE_DIAGONALS | RINGMAZE_COSTS);
    CHECK(ringmaze_set_step_costs(m, 10, 14) == RINGMAZE_OK);
    expect(5, 44, 2);
    CHECK(ringmaze_load_costs(m, costs, COLS + 1) == RINGMAZE_OK);
    expect(5, 10 + 2 * 14 + 10 + 3 * 10, 2);
    CHECK(ringmaze_set_cost(m, goal, 0) == 0 && ringmaze_reachable(m, start, goal) == 1);
    CHECK(ringmaze_set_wall(m, goal, 0) == RINGMAZE_OK);
    expect(5, 78, 2);

    memset(field, 0xFF, sizeof field);
    field[2] = 5, field[CELLS - 1] = 1000;
    CHECK(ringmaze_spread(m, field, CELLS) == RINGMAZE_OK);
    CHECK(field[2] == 5 && field[3] == 15 && field[1] == 95 && field[6] == FAR);
    CHECK(field[CELLS - 1] < 1000);
}

static void loaded_fences(void)
{
    /* 4 is a fence below and 2 one to the right, as mice have them. The last of a row is padding. */
    static const uint8_t sides[] = {11, 12, 0, 2, 6, /**/ 9, 1, 0, 0, 6, /**/ 4, 4, 4, 6};
    const size_t size = RINGMAZE_MEMORY_SIZE_WITH(ROWS, COLS, RINGMAZE_FENCES);
    memset(memory, 0xA7, sizeof memory);
    CHECK(ringmaze_init_fences(memory, size - 1, ROWS, COLS, &m) == RINGMAZE_ERROR_BUFFER && !m);
    CHECK(ringmaze_init_fences(memory, size, 0, COLS, &m) == RINGMAZE_ERROR_EMPTY);
    CHECK(ringmaze_init_fences(memory, size, ROWS, COLS, &m) == RINGMAZE_OK);
    CHECK(ringmaze_set_cost(m, start, 2) == RINGMAZE_ERROR_NOT_ALLOWED);
    CHECK(ringmaze_load_bytes(m, walls, COLS) == 0 && ringmaze_set_fence(m, goal, at(2, 2), 1) == 0);
    CHECK(ringmaze_load_fences(m, sides, COLS + 1, 4, 2) == RINGMAZE_OK);
    expect(6, 5, 3);
    CHECK(ringmaze_load_fences(m, sides, COLS + 1, 0x84, 0) == RINGMAZE_OK);
    expect(6, 5, 2);
    CHECK(ringmaze_load_fences(m, sides, COLS + 1, 1, 0) == RINGMAZE_OK);
    CHECK(ringmaze_reachable(m, start, goal) == RINGMAZE_NO_PATH);
}

static void each_bit_allows_its_own_move(void)
{
    static const uint8_t bits[9] = {
        RINGMAZE_UP_LEFT,   RINGMAZE_UP,   RINGMAZE_UP_RIGHT,
        RINGMAZE_LEFT,      0,             RINGMAZE_RIGHT,
        RINGMAZE_DOWN_LEFT, RINGMAZE_DOWN, RINGMAZE_DOWN_RIGHT,
    };
    const ringmaze_cell centre = {1, 1};
    CHECK(ringmaze_init_with(memory, sizeof memory, 3, 3, RINGMAZE_MOVES, &m) == RINGMAZE_OK);
    for (uint32_t i = 0; i < 9; i++) {
        /* The last of each row is padding. */
        const uint8_t moves[] = {0, 0, 0, 255, /**/ 0, bits[i], 0, 255, /**/ 0, 0, 0};
        CHECK(ringmaze_load_moves(m, moves, 4) == RINGMAZE_OK);
        CHECK(ringmaze_distances(m, &centre, 1, UINT32_MAX, field, 9) == RINGMAZE_OK);
        for (uint32_t j = 0; j < 9; j++)
            CHECK(field[j] == (j == 4 ? 0 : j == i ? 1 : FAR));
    }
}

static void one_way_door(void)
{
    const ringmaze_cell door = {0, 1}, end = {0, 2};
    ringmaze_sizing sizing;
    make(RINGMAZE_MOVES), make(RINGMAZE_MOVES | RINGMAZE_COSTS);
    CHECK(ringmaze_init_with(memory, sizeof memory, 1, 3, RINGMAZE_MOVES, &m) == RINGMAZE_OK);
    CHECK(ringmaze_set_moves(m, door, RINGMAZE_RIGHT) == RINGMAZE_OK);
    CHECK(ringmaze_path(m, start, end, path, CELLS, &count) == RINGMAZE_OK && count == 3);
    CHECK(ringmaze_path(m, end, start, path, CELLS, &count) == RINGMAZE_NO_PATH);
    CHECK(ringmaze_distances_to(m, &start, 1, UINT32_MAX, field, 3) == RINGMAZE_OK && field[1] == FAR);
    CHECK(ringmaze_distances_to(m, &end, 1, UINT32_MAX, field, 3) == RINGMAZE_OK && field[0] == 2);
    /* No move enters a goal on a wall. */
    CHECK(ringmaze_set_wall(m, end, 1) == 0 && ringmaze_distances_to(m, &end, 1, 9, field, 3) == 0);
    CHECK(field[1] == FAR && field[2] == 0);

    CHECK(ringmaze_regions(m, field, 3, &regions) == RINGMAZE_ERROR_NOT_ALLOWED);
    CHECK(ringmaze_size_flood(m, &start, 1, NULL, path, 3, NULL, 0, &sizing) == RINGMAZE_ERROR_NOT_ALLOWED);
    CHECK(ringmaze_set_moves(NULL, door, 0) == RINGMAZE_ERROR_NULL);
    CHECK(ringmaze_set_moves(m, outside, 0) == RINGMAZE_ERROR_OUTSIDE);
    CHECK(ringmaze_load_moves(NULL, walls, 3) == RINGMAZE_ERROR_NULL);
    CHECK(ringmaze_load_moves(m, NULL, 3) == RINGMAZE_ERROR_NULL);
    CHECK(ringmaze_load_moves(m, walls, 2) == RINGMAZE_ERROR_STRIDE);
}

#define REFUSED(why, call) (CHECK(ringmaze_##call == RINGMAZE_ERROR_##why), expect(6, 5, 2))

static void bad_rules(void)
{
    static const uint32_t bad[] = {
        32, 1u << 31, RINGMAZE_CUT_CORNERS, RINGMAZE_DIAGONALS | RINGMAZE_FENCES,
        RINGMAZE_MOVES | RINGMAZE_DIAGONALS, RINGMAZE_MOVES | RINGMAZE_FENCES,
        RINGMAZE_MOVES | RINGMAZE_DIAGONALS | RINGMAZE_CUT_CORNERS,
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        CHECK(ringmaze_memory_size_with(ROWS, COLS, bad[i]) == 0);
        CHECK(ringmaze_init_with(memory, sizeof memory, 1, 1, bad[i], &m) == RINGMAZE_ERROR_RULES);
        CHECK(m == NULL);
    }
    make(0);
    REFUSED(NOT_ALLOWED, set_fence(m, start, at(0, 1), 1));
    REFUSED(NOT_ALLOWED, load_fences(m, walls, COLS, 1, 1));
    REFUSED(NOT_ALLOWED, set_step_costs(m, 1, 1));
    REFUSED(NOT_ALLOWED, set_cost(m, start, 0));
    REFUSED(NOT_ALLOWED, load_costs(m, walls, COLS));
    REFUSED(NOT_ALLOWED, spread(m, field, CELLS));
    REFUSED(NOT_ALLOWED, load_moves(m, walls, COLS));
    REFUSED(NOT_ALLOWED, set_moves(m, start, 0));
}

static void bad_edits(void)
{
    make(WIDE);
    REFUSED(NULL, init_with(NULL, sizeof memory, 1, 1, WIDE, (ringmaze **)(void *)path));
    REFUSED(NULL, set_fence(NULL, start, at(0, 1), 1));
    REFUSED(NOT_NEIGHBOURS, set_fence(m, start, start, 1));
    REFUSED(NOT_NEIGHBOURS, set_fence(m, start, at(1, 1), 1));
    REFUSED(NOT_NEIGHBOURS, set_fence(m, island, at(1, 0), 1));
    REFUSED(OUTSIDE, set_fence(m, at(2, 0), outside, 1));
    REFUSED(NULL, init_fences(NULL, sizeof memory, 1, 1, (ringmaze **)(void *)path));
    REFUSED(NULL, load_fences(NULL, walls, COLS, 1, 1));
    REFUSED(NULL, load_fences(m, NULL, COLS, 1, 1));
    REFUSED(STRIDE, load_fences(m, walls, COLS - 1, 1, 1));
    REFUSED(NULL, set_step_costs(NULL, 1, 1));
    REFUSED(STEP_COST, set_step_costs(m, 0, 1));
    REFUSED(STEP_COST, set_step_costs(m, 7, 0));
    REFUSED(STEP_COST, set_step_costs(m, 7, 65536));
    REFUSED(NULL, load_costs(NULL, walls, COLS));
    REFUSED(NULL, load_costs(m, NULL, COLS));
    REFUSED(STRIDE, load_costs(m, walls, COLS - 1));
    REFUSED(NULL, set_cost(NULL, start, 1));
    REFUSED(OUTSIDE, set_cost(m, outside, 1));
}

static void bad_queries(uint32_t rules)
{
    make(rules);
    REFUSED(NULL, nearest(NULL, start, &goal, 1, path, CELLS, &count, &distance));
    REFUSED(NULL, nearest(m, start, NULL, 1, path, CELLS, &count, &distance));
    REFUSED(NULL, nearest(m, start, &goal, 1, NULL, CELLS, &count, &distance));
    REFUSED(NULL, nearest(m, start, &goal, 1, path, CELLS, NULL, &distance));
    REFUSED(NULL, nearest(m, start, &goal, 1, path, CELLS, &count, NULL));
    REFUSED(OUTSIDE, nearest(m, outside, &goal, 1, path, CELLS, &count, &distance));
    REFUSED(OUTSIDE, nearest(m, start, &outside, 1, path, CELLS, &count, &distance));
    CHECK(ringmaze_nearest(m, start, &goal, 1, path, 5, &count, &distance) == RINGMAZE_ERROR_BUFFER);
    CHECK(count == 6 && distance == 5);
    CHECK(ringmaze_nearest(m, start, &goal, 1, NULL, 0, &count, &distance) == 0 && count == 6);
    CHECK(ringmaze_nearest(m, start, NULL, 0, path, CELLS, &count, &distance) == RINGMAZE_NO_PATH);

    REFUSED(NULL, within(NULL, start, 1, near, CELLS, &count));
    REFUSED(NULL, within(m, start, 1, NULL, CELLS, &count));
    REFUSED(NULL, within(m, start, 1, near, CELLS, NULL));
    REFUSED(OUTSIDE, within(m, outside, 1, near, CELLS, &count));
    near[2].distance = 99;
    CHECK(ringmaze_within(m, start, 1, near, 2, &count) == RINGMAZE_ERROR_BUFFER && count == 3);
    CHECK(near[1].distance == 1 && near[2].distance == 99);
    CHECK(ringmaze_within(m, start, UINT32_MAX, NULL, 0, &count) == RINGMAZE_OK && count == 8);

    REFUSED(NULL, regions(NULL, field, CELLS, &regions));
    REFUSED(NULL, regions(m, NULL, CELLS, &regions));
    REFUSED(NULL, regions(m, field, CELLS, NULL));
    REFUSED(BUFFER, regions(m, field, CELLS - 1, &regions));
    REFUSED(NULL, downhill(NULL, field, CELLS, start, &to));
    REFUSED(NULL, downhill(m, NULL, CELLS, start, &to));
    REFUSED(NULL, downhill(m, field, CELLS, start, NULL));
    REFUSED(OUTSIDE, downhill(m, field, CELLS, outside, &to));
    REFUSED(BUFFER, downhill(m, field, CELLS - 1, start, &to));
    REFUSED(NULL, next(NULL, field, CELLS, start, &to));
    REFUSED(NULL, next(m, NULL, CELLS, start, &to));
    REFUSED(NULL, next(m, field, CELLS, start, NULL));
    REFUSED(OUTSIDE, next(m, field, CELLS, outside, &to));
    REFUSED(BUFFER, next(m, field, CELLS - 1, start, &to));
    REFUSED(NULL, distances_to(NULL, &goal, 1, 9, field, CELLS));
    REFUSED(NULL, distances_to(m, NULL, 1, 9, field, CELLS));
    REFUSED(NULL, distances_to(m, &goal, 1, 9, NULL, CELLS));
    REFUSED(OUTSIDE, distances_to(m, &outside, 1, 9, field, CELLS));
    REFUSED(BUFFER, distances_to(m, &goal, 1, 9, field, CELLS - 1));
}

static void too_far(void)
{
    static uint8_t costs[300];
    make(WIDE);
    REFUSED(NULL, spread(NULL, field, CELLS));
    REFUSED(NULL, spread(m, NULL, CELLS));
    REFUSED(BUFFER, spread(m, field, CELLS - 1));

    memset(costs, 255, sizeof costs);
    CHECK(ringmaze_init_with(memory, sizeof memory, 1, 300, WIDE, &m) == RINGMAZE_OK);
    CHECK(ringmaze_load_costs(m, costs, 300) == 0 && ringmaze_set_step_costs(m, 65535, 1) == 0);
    CHECK(ringmaze_path(m, start, at(0, 299), NULL, 0, &count) == RINGMAZE_ERROR_TOO_FAR);
    CHECK(ringmaze_distances(m, &start, 1, UINT32_MAX, field, 300) == RINGMAZE_ERROR_TOO_FAR);
    CHECK(ringmaze_path(m, start, at(0, 257), NULL, 0, &count) == RINGMAZE_OK && count == 258);
}

int main(void)
{
    answers();
    loaded_fences();
    each_bit_allows_its_own_move();
    one_way_door();
    bad_rules();
    bad_edits();
    bad_queries(0);
    bad_queries(WIDE);
    too_far();
    puts("ok");
    return 0;
}

/* Queue sizing with no heap: one search, whole floods from many sources, and their bad input. */
#include "check.h"
#include "ringmaze.h"
#include <string.h>

enum { SIDE = 5, CELLS = SIDE * SIDE };

static uint64_t memory[RINGMAZE_MEMORY_SIZE(SIDE, SIDE) / 8];
static ringmaze_cell queue[CELLS];
static uint32_t widths[CELLS];
static ringmaze_sizing out;
static ringmaze *m;

/* The original's maze: in two orders, without a goal, and cut in two. */
static void one_search(void)
{
    static const uint32_t layers[] = {1, 1, 1, 2, 2, 3, 3, 3, 2};
    const char *const rows = "01000" "01010" "00000" "01110" "00010";
    const ringmaze_cell start = {0, 0}, goal = {4, 4}, near = {2, 0};
    uint8_t walls[CELLS];

    for (int i = 0; i < CELLS; i++)
        walls[i] = rows[i] == '1';
    CHECK(ringmaze_init(memory, sizeof memory, SIDE, SIDE, &m) == RINGMAZE_OK);
    CHECK(ringmaze_load_bytes(m, walls, SIDE) == RINGMAZE_OK);

    CHECK(ringmaze_size_queue(m, start, &goal, NULL, queue, CELLS, widths, CELLS, &out) == 0);
    CHECK(out.peak == 3 && out.widest_layer == 3 && !out.widest_loses_path);
    CHECK(out.layer_count == 9 && memcmp(widths, layers, sizeof layers) == 0);
    CHECK(ringmaze_size_queue(m, start, &goal, "RDLU", queue, CELLS, NULL, 0, &out) == 0);
    CHECK(out.peak == 4 && out.widest_layer == 3 && out.layer_count == 9);
    CHECK(ringmaze_size_queue(m, start, &near, "RDLU", queue, CELLS, NULL, 0, &out) == 0);
    CHECK(out.peak == 1 && out.widest_layer == 3);
    CHECK(ringmaze_size_queue(m, start, NULL, "RDLU", queue, CELLS, NULL, 0, &out) == 0);
    CHECK(out.peak == 4);

    CHECK(ringmaze_set_wall(m, near, 1) == RINGMAZE_OK);
    CHECK(ringmaze_size_queue(m, start, &goal, NULL, queue, 1, NULL, 0, &out) == RINGMAZE_NO_PATH);
    CHECK(out.peak == 1 && out.layer_count == 2);
}

static void floods(void)
{
    static const ringmaze_cell corners[] = {{0, 0}, {4, 4}, {0, 0}};
    static const uint32_t layers[] = {2, 4, 6, 8, 5};

    CHECK(ringmaze_init(memory, sizeof memory, SIDE, SIDE, &m) == RINGMAZE_OK);
    CHECK(ringmaze_size_flood(m, corners, 3, NULL, queue, CELLS, widths, CELLS, &out) == 0);
    CHECK(out.peak == 9 && out.widest_layer == 8 && !out.widest_loses_path);
    CHECK(out.layer_count == 5 && memcmp(widths, layers, sizeof layers) == 0);

    /* A source that is a wall still counts, and the peak is enough scratch. */
    CHECK(ringmaze_set_wall(m, corners[1], 1) == RINGMAZE_OK);
    CHECK(ringmaze_size_flood(m, corners, 3, "durl", queue, 9, NULL, 0, &out) == RINGMAZE_OK);
    CHECK(out.peak == 9 && out.layer_count == 5);

    CHECK(ringmaze_size_flood(m, NULL, 0, NULL, NULL, 0, NULL, 0, &out) == RINGMAZE_OK);
    CHECK(out.peak == 0 && out.widest_layer == 0 && out.layer_count == 0);
}

/* Fences turn an open 2x3 grid into one corridor. Diagonals and costs are refused. */
static void rules(void)
{
    static uint64_t room[RINGMAZE_MEMORY_SIZE_WITH(2, 3, RINGMAZE_DIAGONALS | RINGMAZE_COSTS) / 8];
    static const uint32_t weighted[] = {RINGMAZE_DIAGONALS, RINGMAZE_COSTS};
    const ringmaze_cell start = {0, 0}, goal = {1, 0}, top = {0, 1}, bottom = {1, 1};

    CHECK(ringmaze_init_with(room, sizeof room, 2, 3, RINGMAZE_FENCES, &m) == RINGMAZE_OK);
    CHECK(ringmaze_size_flood(m, &start, 1, NULL, queue, CELLS, NULL, 0, &out) == RINGMAZE_OK);
    CHECK(out.peak == 2 && out.layer_count == 4);
    CHECK(ringmaze_set_fence(m, start, goal, 1) == 0 && ringmaze_set_fence(m, bottom, top, 1) == 0);
    CHECK(ringmaze_size_flood(m, &start, 1, NULL, queue, CELLS, NULL, 0, &out) == RINGMAZE_OK);
    CHECK(out.peak == 1 && out.layer_count == 6);
    CHECK(ringmaze_size_queue(m, goal, &start, NULL, queue, CELLS, NULL, 0, &out) == RINGMAZE_OK);
    CHECK(out.peak == 1 && out.layer_count == 6);

    for (int i = 0; i < 2; i++) {
        CHECK(ringmaze_init_with(room, sizeof room, 2, 3, weighted[i], &m) == RINGMAZE_OK);
        CHECK(ringmaze_size_flood(m, &start, 1, NULL, queue, CELLS, NULL, 0, &out) ==
              RINGMAZE_ERROR_NOT_ALLOWED);
        CHECK(ringmaze_size_queue(m, start, &goal, NULL, queue, CELLS, NULL, 0, &out) ==
              RINGMAZE_ERROR_NOT_ALLOWED);
    }
}

#define REFUSED(why, ...) \
    (out.peak = 99, CHECK(ringmaze_size_flood(__VA_ARGS__) == RINGMAZE_ERROR_##why))

static void bad_floods(void)
{
    static const ringmaze_cell two[] = {{0, 0}, {4, 4}}, outside[] = {{0, 0}, {0, SIDE}};
    const void *const askew = (const char *)two + 1;

    CHECK(ringmaze_init(memory, sizeof memory, SIDE, SIDE, &m) == RINGMAZE_OK);
    REFUSED(NULL, NULL, two, 2, NULL, queue, CELLS, widths, CELLS, &out);
    REFUSED(NULL, m, NULL, 2, NULL, queue, CELLS, widths, CELLS, &out);
    REFUSED(NULL, m, two, 2, NULL, NULL, CELLS, widths, CELLS, &out);
    REFUSED(NULL, m, two, 2, NULL, queue, CELLS, NULL, CELLS, &out);
    REFUSED(NULL, m, two, 2, NULL, queue, CELLS, widths, CELLS, NULL);
    REFUSED(MISALIGNED, m, askew, 1, NULL, queue, CELLS, widths, CELLS, &out);
    REFUSED(OUTSIDE, m, outside, 2, NULL, queue, CELLS, widths, CELLS, &out);
    CHECK(out.peak == 0);
    REFUSED(ORDER, m, two, 2, "DUR", queue, CELLS, widths, CELLS, &out);
    REFUSED(ORDER, m, two, 2, "DURLDURL", queue, CELLS, widths, CELLS, &out);
    REFUSED(BUFFER, m, two, 2, NULL, queue, 1, widths, CELLS, &out);
    REFUSED(BUFFER, m, two, 2, NULL, queue, 8, widths, CELLS, &out);
    CHECK(out.peak == 0);
    widths[4] = 99;
    REFUSED(BUFFER, m, two, 2, NULL, queue, CELLS, widths, 4, &out);
    CHECK(out.peak == 9 && out.layer_count == 5 && widths[4] == 99);
    CHECK(ringmaze_size_flood(m, two, 2, NULL, queue, CELLS, widths, 5, &out) == RINGMAZE_OK);
}

int main(void)
{
    one_search();
    floods();
    rules();
    bad_floods();
    puts("ok");
    return 0;
}

/* Queue sizing with no heap: the original's maze, in two orders, without a goal, and cut in two. */
#include "check.h"
#include "ringmaze.h"
#include <string.h>

enum { SIDE = 5, CELLS = SIDE * SIDE };

int main(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE(SIDE, SIDE) / 8];
    static const uint32_t layers[] = {1, 1, 1, 2, 2, 3, 3, 3, 2};
    const char *const rows = "01000" "01010" "00000" "01110" "00010";
    const ringmaze_cell start = {0, 0}, goal = {4, 4}, near = {2, 0};
    ringmaze_cell queue[CELLS];
    uint32_t widths[CELLS];
    uint8_t walls[CELLS];
    ringmaze_sizing out;
    ringmaze *m;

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
    puts("ok");
    return 0;
}

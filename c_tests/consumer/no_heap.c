/* Every question, in static memory. It needs no malloc and no stdio. */
#include <ringmaze.h>

int main(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE(2, 3) / 8];
    static const uint8_t walls[] = {0, 1, 0, 0, 0, 0};
    const ringmaze_cell start = {0, 0}, goal = {0, 2};
    ringmaze_cell cells[6];
    ringmaze_sizing sizing;
    uint32_t steps[6];
    size_t count;
    ringmaze *m;
    return ringmaze_init(memory, sizeof memory, 2, 3, &m) || ringmaze_load_bytes(m, walls, 3) ||
           ringmaze_reachable(m, start, goal) || ringmaze_path(m, start, goal, cells, 6, &count) ||
           ringmaze_distances(m, &start, 1, 9, steps, 6) ||
           ringmaze_size_queue(m, start, &goal, NULL, cells, 6, NULL, 0, &sizing) ||
           count != 5 || steps[2] != 4 || sizing.peak != 1;
}

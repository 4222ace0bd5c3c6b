/* Linked with --wrap=malloc: ringmaze_new allocates once and reports a failure. Nothing else does. */
#include "check.h"
#include "ringmaze.h"

enum { SIDE = 40, CELLS = SIDE * SIDE };
static int calls, refuse;

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size)
{
    calls++;
    return refuse ? NULL : __real_malloc(size);
}

int main(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE(SIDE, SIDE) / 8];
    static int walls[CELLS];
    static uint32_t steps[CELLS];
    static ringmaze_cell path[CELLS];
    const ringmaze_cell start = {0, 0}, goal = {SIDE - 1, SIDE - 1};
    ringmaze *handles[2], *refused;
    ringmaze_sizing sizing;
    size_t count;

    CHECK(ringmaze_new(SIDE, SIDE, &handles[0]) == RINGMAZE_OK && calls == 1);
    refuse = 1;
    CHECK(ringmaze_new(SIDE, SIDE, &refused) == RINGMAZE_ERROR_NO_MEMORY && refused == NULL);
    CHECK(ringmaze_init(memory, sizeof memory, SIDE, SIDE, &handles[1]) == RINGMAZE_OK);
    for (int i = 0; i < 2; i++) {
        CHECK(ringmaze_load_ints(handles[i], walls, SIDE) == RINGMAZE_OK);
        CHECK(ringmaze_reachable(handles[i], start, goal) == RINGMAZE_OK);
        CHECK(ringmaze_path(handles[i], start, goal, path, CELLS, &count) == RINGMAZE_OK);
        CHECK(ringmaze_distances(handles[i], path, count, 9, steps, CELLS) == RINGMAZE_OK);
        CHECK(ringmaze_size_queue(handles[i], start, &goal, NULL, path, CELLS, NULL, 0, &sizing) == 0);
        ringmaze_free(handles[i]);
    }
    CHECK(calls == 2);
    refuse = 0;
    puts("ok");
    return 0;
}

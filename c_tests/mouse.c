/*
 * A micromouse explores a maze that it cannot see, and then races through it. No heap is used.
 *
 *     ringmaze library vendor
 *     cc -I vendor/include c_tests/mouse.c vendor/lib/libringmaze.a -o mouse && ./mouse
 *
 * The mouse takes each side that it has not seen to be open. In every cell it notes the fences,
 * floods the maze from where it is going, and steps downhill. So a trip on which it meets no fence
 * in its way is a shortest one.
 */
#include <ringmaze.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 8, CELLS = SIDE * SIDE };

/* Only senses_fence reads this. */
static const char *const world[2 * SIDE + 1] = {
    "o-o-o-o-o-o-o-o-o",
    "|       |       |",
    "o o-o-o o o-o-o o",
    "| |   |     |   |",
    "o o o o-o-o o o-o",
    "|   |     | |   |",
    "o o-o-o-o o-o-o o",
    "| |   |   |     |",
    "o o o o o o o-o-o",
    "| | | |   |     |",
    "o o o-o-o-o-o-o o",
    "|   |     |     |",
    "o o-o o-o o o-o o",
    "|     |   | |   |",
    "o o-o-o o-o o o-o",
    "| |         |   |",
    "o-o-o-o-o-o-o-o-o",
};

static int senses_fence(ringmaze_cell a, ringmaze_cell b)
{
    return world[a.row + b.row + 1][a.col + b.col + 1] != ' ';
}

static void check(ringmaze_status status)
{
    if (status != RINGMAZE_OK) {
        fprintf(stderr, "mouse: %s\n", ringmaze_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* Drives to the nearest of the goals. Returns whether that took no more steps than it hoped. */
static int drive(ringmaze *m, ringmaze_cell *at, const ringmaze_cell *goals, size_t goal_count)
{
    static uint32_t field[CELLS];
    uint32_t hoped = 0, steps = 0;

    for (;; steps++) {
        for (int way = 0; way < 4; way++) {
            const ringmaze_cell next = {at->row + (way == 0) - (way == 1),
                                        at->col + (way == 2) - (way == 3)};
            if (next.row < SIDE && next.col < SIDE)
                check(ringmaze_set_fence(m, *at, next, senses_fence(*at, next)));
        }
        check(ringmaze_distances(m, goals, goal_count, UINT32_MAX, field, CELLS));
        const uint32_t left = field[at->row * SIDE + at->col];
        if (steps == 0)
            hoped = left;
        if (left == 0)
            break;
        check(ringmaze_downhill(m, field, CELLS, *at, at));
    }
    printf("%u steps to %u,%u; it hoped for %u\n", (unsigned)steps, (unsigned)at->row,
           (unsigned)at->col, (unsigned)hoped);
    return steps == hoped;
}

int main(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE_WITH(SIDE, SIDE, RINGMAZE_FENCES) / 8];
    static const ringmaze_cell home = {SIDE - 1, 0}, centre[] = {{3, 3}, {3, 4}, {4, 3}, {4, 4}};
    ringmaze_cell at = home;
    ringmaze *m;

    check(ringmaze_init_fences(memory, sizeof memory, SIDE, SIDE, &m));
    while (!drive(m, &at, centre, 4))
        drive(m, &at, &home, 1);
    puts("No run is shorter than that one.");
    return 0;
}

/*
 * A monster chases the player over rough ground, and flees when it is hurt. No heap is used.
 *
 *     ringmaze library vendor
 *     cc -I vendor/include c_tests/monster.c vendor/lib/libringmaze.a -o monster && ./monster
 *
 * Both moods walk downhill on a field of numbers. To chase, the field is the distance from the
 * player. To flee, it is that field turned upside down and spread again, so that the monster makes
 * for the safest place that it can reach, and not just the nearest corner.
 */
#include <ringmaze.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 9, COLS = 24, CELLS = ROWS * COLS, STRAIGHT = 10, DIAGONAL = 14 };
#define RULES (RINGMAZE_DIAGONALS | RINGMAZE_COSTS)

/* A wall is #, and ~ is a swamp. */
static char world[ROWS][COLS + 1] = {
    "........#...............",
    "........#...~~~~~.......",
    "..###...#..~~~~~~~...#..",
    "....#......~~~~~~~...#..",
    "....#...#..~~~~~~~...#..",
    "....#...#...~~~~~....#..",
    "........#...............",
    "..#######.....######....",
    "........................",
};

static void check(ringmaze_status status)
{
    if (status < 0) {
        fprintf(stderr, "monster: %s\n", ringmaze_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* Moves the monster one step down the field, unless it is at the bottom. */
static int step(ringmaze *m, const uint32_t *field, ringmaze_cell *monster)
{
    const ringmaze_status status = ringmaze_downhill(m, field, CELLS, *monster, monster);
    check(status);
    return status == RINGMAZE_OK;
}

static void tell(const char *verb, char footprint, ringmaze_cell at, const uint32_t *distances)
{
    printf("The monster %s to %u,%u: %u away\n", verb, (unsigned)at.row, (unsigned)at.col,
           (unsigned)distances[at.row * COLS + at.col]);
    world[at.row][at.col] = footprint;
}

int main(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE_WITH(ROWS, COLS, RULES) / 8];
    static uint8_t costs[ROWS][COLS];
    static uint32_t chase[CELLS], flee[CELLS];
    const ringmaze_cell player = {3, 6};
    ringmaze_cell monster = {3, 23};
    ringmaze *m;

    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++)
            costs[row][col] = world[row][col] == '#' ? 0 : world[row][col] == '~' ? 5 : 1;
    check(ringmaze_init_with(memory, sizeof memory, ROWS, COLS, RULES, &m));
    check(ringmaze_set_step_costs(m, STRAIGHT, DIAGONAL));
    check(ringmaze_load_costs(m, costs[0], COLS));

    /* A game does this whenever the player moves. One field serves every monster. */
    check(ringmaze_distances(m, &player, 1, UINT32_MAX, chase, CELLS));
    while (chase[monster.row * COLS + monster.col] > DIAGONAL && step(m, chase, &monster))
        tell("chases", 'c', monster, chase);

    puts("The player strikes!");
    /* A factor above 1 makes a far refuge worth a detour, even past the player. */
    for (int i = 0; i < CELLS; i++)
        flee[i] = chase[i] == RINGMAZE_UNREACHED ? chase[i] : 100000 - chase[i] * 6 / 5;
    check(ringmaze_spread(m, flee, CELLS));
    while (step(m, flee, &monster))
        tell("flees", 'f', monster, chase);

    world[player.row][player.col] = '@';
    for (int row = 0; row < ROWS; row++)
        puts(world[row]);
    return 0;
}

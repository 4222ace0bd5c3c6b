/*
 * A monster chases the player over rough ground, and flees when it is hurt. No heap is used.
 *
 *     make lib
 *     cc -Iinclude c_tests/monster.c target/install/libringmaze.a -o monster && ./monster
 *
 * Both moods follow a field of numbers. To chase, the field is each cell's cost to reach the player.
 * To flee, it is that field turned upside down and spread again, so that the monster makes for the
 * safest place that it can reach, and not just the nearest corner.
 */
#include <ringmaze.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 9, COLS = 24, CELLS = ROWS * COLS, STRAIGHT = 10, DIAGONAL = 14 };
#define RULES (RINGMAZE_MOVES | RINGMAZE_COSTS)

/* A wall is #, ~ is a swamp, and O is a pit: there is a way in, and none out. */
static char world[ROWS][COLS + 1] = {
    "........#.....O.........",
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

/* True if the status says that the monster moved. */
static int moved(ringmaze_status status)
{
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
    static uint8_t costs[ROWS][COLS], moves[ROWS][COLS];
    static uint32_t chase[CELLS], flee[CELLS];
    const ringmaze_cell player = {3, 6};
    ringmaze_cell monster = {3, 23};
    ringmaze *m;

    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLS; col++) {
            costs[row][col] = world[row][col] == '#' ? 0 : world[row][col] == '~' ? 5 : 1;
            moves[row][col] = world[row][col] == 'O' ? 0 : UINT8_MAX;
        }
    check(ringmaze_init_with(memory, sizeof memory, ROWS, COLS, RULES, &m));
    check(ringmaze_set_step_costs(m, STRAIGHT, DIAGONAL));
    check(ringmaze_load_costs(m, costs[0], COLS));
    check(ringmaze_load_moves(m, moves[0], COLS));

    /* A game does this whenever the player moves. One field serves every monster. */
    check(ringmaze_distances_to(m, &player, 1, UINT32_MAX, chase, CELLS));
    while (chase[monster.row * COLS + monster.col] > DIAGONAL &&
           moved(ringmaze_next(m, chase, CELLS, monster, &monster)))
        tell("chases", 'c', monster, chase);

    puts("The player strikes!");
    /* A factor above 1 makes a far refuge worth a detour, even past the player. */
    for (int i = 0; i < CELLS; i++)
        flee[i] = chase[i] == RINGMAZE_UNREACHED ? chase[i] : 100000 - chase[i] * 6 / 5;
    check(ringmaze_spread(m, flee, CELLS));
    /* That also gave the pit a value, since it can be entered. */
    for (int i = 0; i < CELLS; i++)
        flee[i] = chase[i] == RINGMAZE_UNREACHED ? chase[i] : flee[i];
    while (moved(ringmaze_downhill(m, flee, CELLS, monster, &monster)))
        tell("flees", 'f', monster, chase);

    world[player.row][player.col] = '@';
    for (int row = 0; row < ROWS; row++)
        puts(world[row]);
    return 0;
}

/*
 * The instructions that a micromouse's flood takes, by a plain queue and by ringmaze_distances.
 * benches/firmware.sh builds and runs this. The arguments are 16x16 drawings in the `o---o` style;
 * without any, it makes its own mazes. It prints a line for each: the two counts, and a name.
 */
#include "check.h"
#include <ringmaze.h>
#include <string.h>

enum { SIDE = 16, CELLS = SIDE * SIDE };
enum { NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8 };

static const ringmaze_cell centre[4] = {{7, 7}, {7, 8}, {8, 7}, {8, 8}};
static uint8_t fences[CELLS];

/* The rival knows the size when it is compiled, and relies on a fence all around. */
__attribute__((noinline)) static void plain_flood(uint32_t *distance)
{
    static uint8_t queue[CELLS];
    uint8_t *head = queue, *tail = queue;
    memset(distance, 0xFF, CELLS * sizeof *distance);
    for (int i = 0; i < 4; i++)
        distance[*tail++ = centre[i].row * SIDE + centre[i].col] = 0;
    while (head != tail) {
        const unsigned at = *head++, sides = fences[at], next = distance[at] + 1;
#define TRY(side, to) \
        if (!(sides & side) && distance[to] == RINGMAZE_UNREACHED) \
            distance[to] = next, *tail++ = to;
        TRY(SOUTH, at + SIDE)
        TRY(NORTH, at - SIDE)
        TRY(EAST, at + 1)
        TRY(WEST, at - 1)
    }
}

/* The board's timer counts down every 40 ns, and c_tests/firmware/run gives an instruction 128. */
static volatile struct { uint32_t enabled, value, reload; } *const timer = (void *)0x40000000;

#define INSTRUCTIONS(call) ({ timer->value = UINT32_MAX; call; ~timer->value * 40 / 128; })

static void measure(const char *name)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE_WITH(SIDE, SIDE, RINGMAZE_FENCES) / 8];
    static uint32_t expected[CELLS], field[CELLS];
    ringmaze *m;

    CHECK(ringmaze_init_fences(memory, sizeof memory, SIDE, SIDE, &m) == 0);
    CHECK(ringmaze_load_fences(m, fences, SIDE, SOUTH, EAST) == 0);
    const unsigned plain = INSTRUCTIONS(plain_flood(expected));
    const unsigned library = INSTRUCTIONS(ringmaze_distances(m, centre, 4, UINT32_MAX, field, CELLS));
    CHECK(memcmp(field, expected, sizeof field) == 0);
    printf("%u %u %s\n", plain, library, name);
}

static void read_drawing(const char *path)
{
    static char lines[2 * SIDE + 1][4 * SIDE + 4];
    FILE *file = fopen(path, "r");
    CHECK(file);
    for (int i = 0; i <= 2 * SIDE; i++)
        CHECK(fgets(lines[i], sizeof *lines, file) && strcspn(lines[i], "\r\n") == 4 * SIDE + 1);
    fclose(file);
    for (int at = 0; at < CELLS; at++) {
        const int y = at / SIDE * 2 + 1, x = at % SIDE * 4 + 2;
        fences[at] = (lines[y - 1][x] != ' ') * NORTH | (lines[y][x + 2] != ' ') * EAST |
                     (lines[y + 1][x] != ' ') * SOUTH | (lines[y][x - 2] != ' ') * WEST;
    }
}

/* The cell past the side with bit number `side`, or -1 at the edge. */
static int beside(int at, int side)
{
    const int row = at / SIDE + (side == 2) - (side == 0), col = at % SIDE + (side == 1) - (side == 3);
    return row < 0 || row >= SIDE || col < 0 || col >= SIDE ? -1 : row * SIDE + col;
}

static void take_down(int at, int side)
{
    fences[at] &= ~(1 << side);
    fences[beside(at, side)] &= ~(1 << (side ^ 2));
}

static void carve_from(int at)
{
    for (int first = rand() % 4, n = 0; n < 4; n++) {
        const int side = (first + n) % 4, to = beside(at, side);
        if (to >= 0 && fences[to] == 15)
            take_down(at, side), carve_from(to);
    }
}

/* A perfect maze, of which the mouse has not yet seen some fences. */
static void generate(int percent_unseen)
{
    memset(fences, 15, sizeof fences);
    carve_from(0);
    for (int at = 0; at < CELLS; at++)
        for (int side = 0; side < 2; side++)
            if (beside(at, side) >= 0 && rand() % 100 < percent_unseen)
                take_down(at, side);
}

int main(int argc, char **argv)
{
    static const int unseen[] = {0, 0, 0, 5, 10, 25, 50, 100};
    timer->reload = UINT32_MAX, timer->enabled = 1;
    for (int i = 1; i < argc; i++) {
        const char *slash = strrchr(argv[i], '/');
        read_drawing(argv[i]);
        measure(slash ? slash + 1 : argv[i]);
    }
    for (size_t i = 0; argc == 1 && i < sizeof unseen / sizeof *unseen; i++) {
        char name[48];
        sprintf(name, "a perfect maze, %d%% of its fences unseen", unseen[i]);
        generate(unseen[i]);
        measure(name);
    }
    return 0;
}

/*
 * The most stack that each call takes, in bytes. benches/firmware.sh builds and runs this.
 * The stack is painted before a call, and the deepest word that changed is found after it.
 */
#define enqueue RINGMAZE_ENQUEUE
#define dequeue RINGMAZE_DEQUEUE
#define visit RINGMAZE_VISIT
#define print_maze RINGMAZE_PRINT_MAZE
#define RINGMAZE_FULL_WHEN RINGMAZE_TAIL_IS_LAST
#define RINGMAZE_FULL_MESSAGE "nearly full\n"
#define RINGMAZE_FULL_GOES_ON
#define RINGMAZE_FIELD_3 RINGMAZE_BEFORE_HEAD
#define RINGMAZE_CELL_GAP " "
#include <ringmaze_dialect.h>

#include <ringmaze.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 70, COLS = 90, CELLS = ROWS * COLS, PAINTED = 1024, CALLS = 40 };
#define PAINT 0xC5A3E1D7u

int maze[ROWS][COLS], head, tail;
struct point { int row, col, predecessor; } queue[4];

/* The linker sends the library's printing here, so that the C library's stack is not counted. */
int __wrap_printf(const char *format, ...) { return format == NULL; }
int __real__write(int file, const void *bytes, size_t len);
int __wrap__write(int file, const void *bytes, size_t len)
{
    return file == 2 ? (int)len : __real__write(file, bytes, len);
}

static struct { const char *name; int bytes; } deepest[CALLS];

static void record(const char *name, int bytes)
{
    int i = 0;
    while (deepest[i].name && strcmp(deepest[i].name, name) != 0)
        i++;
    deepest[i].name = name;
    if (bytes > deepest[i].bytes)
        deepest[i].bytes = bytes;
}

#define MEASURE(function, ...) do { \
    volatile uint32_t *top, *word; \
    __asm__ volatile("mov %0, sp" : "=r"(top)); \
    for (word = top - PAINTED; word < top; word++) \
        *word = PAINT; \
    (void)function(__VA_ARGS__); \
    for (word = top - PAINTED; word < top && *word == PAINT; word++) {} \
    record(#function, 4 * (int)(top - word)); \
} while (0)

static void searches(uint32_t rules, int percent_walls, uint32_t diagonal_cost)
{
    static uint64_t memory[40000];
    static uint8_t walls[CELLS], costs[CELLS], moves[CELLS];
    static uint32_t field[CELLS];
    static ringmaze_cell cells[CELLS];
    static ringmaze_reach reach[CELLS];
    const ringmaze_cell start = {0, 0}, beside = {0, 1}, goal = {ROWS - 1, COLS - 1};
    const ringmaze_cell goals[] = {goal, {ROWS - 1, 0}};
    ringmaze_sizing sizing;
    ringmaze *m;
    size_t count;
    uint32_t number;

    for (int i = 0; i < CELLS; i++) {
        walls[i] = i > 1 && i < CELLS - 1 && rand() % 100 < percent_walls;
        costs[i] = walls[i] ? 0 : 1 + rand() % 200;
        moves[i] = (uint8_t)~(1 << i % 11);
        maze[i / COLS][i % COLS] = walls[i];
    }
    MEASURE(ringmaze_init, memory, sizeof memory, ROWS, COLS, &m);
    if (rules == RINGMAZE_FENCES)
        MEASURE(ringmaze_init_fences, memory, sizeof memory, ROWS, COLS, &m);
    else if (rules)
        MEASURE(ringmaze_init_with, memory, sizeof memory, ROWS, COLS, rules, &m);
    if (!m)
        exit(1);
    MEASURE(ringmaze_load_ints, m, maze[0], COLS);
    MEASURE(ringmaze_load_bytes, m, walls, COLS);
    MEASURE(ringmaze_set_wall, m, start, 0);
    MEASURE(ringmaze_load_fences, m, walls, COLS, 1, 0);
    MEASURE(ringmaze_set_fence, m, start, beside, 1);
    MEASURE(ringmaze_set_step_costs, m, 10, diagonal_cost);
    MEASURE(ringmaze_load_moves, m, moves, COLS);
    MEASURE(ringmaze_set_moves, m, beside, RINGMAZE_DOWN);
    /* First with equal costs, which have searches of their own. */
    for (int round = 0; round < 2; round++) {
        MEASURE(ringmaze_reachable, m, start, goal);
        MEASURE(ringmaze_path, m, start, goal, cells, CELLS, &count);
        for (size_t n = 1; n <= 2; n++)
            MEASURE(ringmaze_nearest, m, start, goals, n, cells, CELLS, &count, &number);
        MEASURE(ringmaze_within, m, start, 500, reach, CELLS, &count);
        MEASURE(ringmaze_regions, m, field, CELLS, &number);
        MEASURE(ringmaze_distances, m, &start, 1, RINGMAZE_UNREACHED, field, CELLS);
        MEASURE(ringmaze_distances_to, m, &start, 1, RINGMAZE_UNREACHED, field, CELLS);
        MEASURE(ringmaze_next, m, field, CELLS, goal, cells);
        MEASURE(ringmaze_spread, m, field, CELLS);
        MEASURE(ringmaze_downhill, m, field, CELLS, goal, cells);
        MEASURE(ringmaze_load_costs, m, costs, COLS);
        MEASURE(ringmaze_set_cost, m, start, 3);
    }
    MEASURE(ringmaze_size_queue, m, start, &goal, "RDLU", cells, CELLS, field, CELLS, &sizing);
    MEASURE(ringmaze_size_flood, m, &start, 1, "RDLU", cells, CELLS, field, CELLS, &sizing);
}

void visit(int, int), print_maze(void), enqueue(struct point);
struct point dequeue(void);

/* Runs off both ends of the queue and out of the maze, so that every message is printed. */
static void drop_in(void)
{
    maze[1][1] = -123456;
    for (int call = 0; call < 6; call++) {
        MEASURE(visit, call - 1, 0);
        MEASURE(enqueue, queue[0]);
        MEASURE(dequeue);
        MEASURE(print_maze);
    }
}

int main(void)
{
    static const uint32_t rules[] = {0, RINGMAZE_FENCES, RINGMAZE_DIAGONALS,
                                     RINGMAZE_DIAGONALS | RINGMAZE_CUT_CORNERS, RINGMAZE_MOVES};
    for (int i = 0; i < 5; i++) {
        for (int percent = 0; percent <= 36; percent += 12) {
            searches(rules[i], percent, 14);
            searches(rules[i] | RINGMAZE_COSTS, percent, percent == 12 ? 25 : 14);
        }
    }
    drop_in();
    for (int i = 0; deepest[i].name; i++)
        fprintf(stdout, "%s %d\n", deepest[i].name, deepest[i].bytes);
    return 0;
}

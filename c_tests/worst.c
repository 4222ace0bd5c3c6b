/* The plain flood, as the reference for `ringmaze worst`. It uses nothing of the library.
 *
 *   worst ROWS COLS blocks|fences ORDER MAZE ROW COL [ROW COL]...
 *
 * Prints the peak of MAZE, a file of lines as the command prints them. If MAZE is "all", it floods
 * every maze of the size, one by one, and prints the highest peak. */
#include "check.h"
#include <string.h>

enum { SIDE = 64, CELLS = SIDE * SIDE };

static int rows, cols, fences, sources[CELLS], source_count;
static const char *order;
/* Whether a cell is a wall, and whether it has a fence below it and to its right. */
static char block[CELLS], below[CELLS], beside[CELLS];

/* The cell that a step comes to, or -1. */
static int step(int at, char way)
{
    switch (way) {
    case 'D': return at / cols < rows - 1 && !below[at] ? at + cols : -1;
    case 'U': return at / cols > 0 && !below[at - cols] ? at - cols : -1;
    case 'R': return at % cols < cols - 1 && !beside[at] ? at + 1 : -1;
    default: return at % cols > 0 && !beside[at - 1] ? at - 1 : -1;
    }
}

static int flood(void)
{
    static char marked[CELLS];
    static int queue[CELLS];
    int head = 0, tail = 0, peak;
    memset(marked, 0, rows * cols);
    for (int i = 0; i < source_count; i++)
        if (!marked[sources[i]])
            marked[queue[tail++] = sources[i]] = 1;
    for (peak = tail; head < tail;) {
        const int at = queue[head++];
        for (int i = 0; i < 4; i++) {
            const int next = step(at, order[i]);
            if (next >= 0 && !block[next] && !marked[next])
                marked[queue[tail++] = next] = 1;
            peak = tail - head > peak ? tail - head : peak;
        }
    }
    return peak;
}

static int flood_file(const char *name)
{
    static char lines[2 * SIDE + 1][4 * SIDE + 4];
    FILE *file = fopen(name, "r");
    CHECK(file != NULL);
    for (int line = 0; line < (fences ? 2 * rows + 1 : rows); line++) {
        CHECK(fgets(lines[line], sizeof lines[line], file) != NULL);
        CHECK((int)strcspn(lines[line], "\n") == (fences ? 4 * cols + 1 : cols));
    }
    CHECK(fgetc(file) == EOF && fclose(file) == 0);
    for (int at = 0; at < rows * cols; at++) {
        const int row = at / cols, col = at % cols;
        block[at] = !fences && lines[row][col] == '1';
        below[at] = fences && lines[2 * row + 2][4 * col + 2] == '-';
        beside[at] = fences && lines[2 * row + 1][4 * col + 4] == '|';
    }
    return flood();
}

static int flood_all(void)
{
    static char *walls[2 * CELLS];
    int count = 0, worst = 0;
    for (int at = 0; at < rows * cols; at++) {
        if (!fences)
            walls[count++] = &block[at];
        if (fences && step(at, 'D') >= 0)
            walls[count++] = &below[at];
        if (fences && step(at, 'R') >= 0)
            walls[count++] = &beside[at];
    }
    CHECK(count < 31);
    for (long maze = 0; maze < 1L << count; maze++) {
        for (int i = 0; i < count; i++)
            *walls[i] = maze >> i & 1;
        const int peak = flood();
        worst = peak > worst ? peak : worst;
    }
    return worst;
}

int main(int argc, char **argv)
{
    CHECK(argc >= 8);
    rows = atoi(argv[1]);
    cols = atoi(argv[2]);
    fences = strcmp(argv[3], "fences") == 0;
    order = argv[4];
    for (int i = 6; i + 1 < argc; i += 2)
        sources[source_count++] = atoi(argv[i]) * cols + atoi(argv[i + 1]);
    printf("%d", strcmp(argv[5], "all") == 0 ? flood_all() : flood_file(argv[5]));
    return 0;
}

/*
 * The depth-first twin of maze.c: a stack in place of the ring, and a visit that also notes where
 * each cell was entered from. It knows nothing of the library.
 */
#include <stdio.h>

enum { ROWS = 4, COLS = 5, SLOTS = ROWS * COLS };

struct point {
    int row, col;
};

int maze[ROWS][COLS] = {
    {0, 0, 0, 1, 0},
    {0, 1, 0, 0, 0},
    {0, 0, 1, 0, 1},
    {1, 0, 1, 0, 0},
};
struct point came_from[ROWS][COLS];
struct point pile[SLOTS];
int top = 0;

void push(struct point p)
{
    pile[top++] = p;
}

struct point pop(void)
{
    return pile[--top];
}

void print_maze(void)
{
    int cell;
    for (cell = 0; cell < ROWS * COLS; cell++)
        printf("%d%c", maze[cell / COLS][cell % COLS], (cell + 1) % COLS ? ' ' : '\n');
    puts("**********");
}

void visit(int row, int col, struct point from)
{
    struct point next;
    if (row < 0 || row >= ROWS || col < 0 || col >= COLS || maze[row][col] != 0)
        return;
    next.row = row;
    next.col = col;
    maze[row][col] = 2;
    came_from[row][col] = from;
    push(next);
}

int main(void)
{
    const int bottom = top;
    struct point at = {0, 0};
    visit(0, 0, at);
    while (top != bottom) {
        at = pop();
        if (at.row == ROWS - 1 && at.col == COLS - 1) {
            for (; at.row + at.col > 0; at = came_from[at.row][at.col])
                printf("%d,%d\n", at.row, at.col);
            return 0;
        }
        visit(at.row, at.col + 1, at);
        visit(at.row + 1, at.col, at);
        visit(at.row, at.col - 1, at);
        visit(at.row - 1, at.col, at);
        print_maze();
    }
    puts("no way through");
    return 0;
}

/*
 * Appended to a maze program: makes seeded random calls, and prints all five globals after each.
 * Built with the program's functions and with the library's, it must print the same.
 */
#include <limits.h>
#include <stdlib.h>

static int any_int(void)
{
    static const int edges[] = {INT_MIN, INT_MAX, -1, 9, 10, -10, 99, 1000000000};
    return rand() % 2 ? edges[rand() % 8] : rand() - RAND_MAX / 2;
}

static void print_globals(void)
{
    unsigned sum = 0;
    int row, col, slot;
    for (row = 0; row < MAX_ROW; row++)
        for (col = 0; col < MAX_COL; col++)
            sum = sum * 31 + (unsigned)maze[row][col];
    printf("[%u %d %d %d", sum, head, tail, queue_len);
    for (slot = 0; slot < MAX_LEN; slot++)
        printf(" %d,%d", queue[slot].row, queue[slot].col);
    puts("]");
}

int main(void)
{
    int step;
    srand(SEED);
    for (step = 0; step < 600; step++) {
        /* Spells of filling and of draining reach both warnings at any capacity. */
        int draining = step / 100 % 2 == 0, choice = rand() % 16;
        int row = rand() % MAX_ROW, col = rand() % MAX_COL;
        struct point entry;
        if (step % 100 == 70 && draining)
            head = tail = queue_len = 0;
        if (choice == 0) {
            print_maze();
        } else if (choice == 1) {
            maze[row][col] = rand() % 4 ? rand() % 10 : any_int();
        } else if ((choice < 14) == draining) {
            if (queue_len == 0 && head >= MAX_LEN)
                continue; /* Undefined in the original. */
            entry = dequeue();
            printf("%d,%d", entry.row, entry.col);
        } else if (choice % 2) {
            visit(row, col);
        } else {
            entry.row = any_int();
            entry.col = any_int();
            enqueue(entry);
        }
        print_globals();
    }
    return 0;
}

/*
 * A program of release 0.1.0, whose headers stand beside it. None of these files ever changes.
 * It must keep working both as source, with today's headers, and as an object built with those.
 */
#include <ringmaze.h>
#include <ringmaze_legacy.h>
#include <stdio.h>

int maze[2][3] = {{0, 1, 0}, {0, 0, 0}};
struct point queue[1];
volatile int head;
int tail, queue_len;

static int search(void)
{
    static uint64_t memory[RINGMAZE_MEMORY_SIZE(2, 3) / 8];
    const ringmaze_cell start = {0, 0}, goal = {0, 2};
    struct { ringmaze_sizing sizing; int after; } out;
    ringmaze_cell cells[6];
    uint32_t steps[6];
    size_t count;
    ringmaze *m;
    out.after = 77;
    if (ringmaze_init(memory, sizeof memory, 2, 3, &m) || ringmaze_load_ints(m, maze[0], 3) ||
        ringmaze_reachable(m, start, goal) || ringmaze_path(m, start, goal, cells, 6, &count) ||
        ringmaze_distances(m, &start, 1, 9, steps, 6) ||
        ringmaze_size_queue(m, start, &goal, NULL, cells, 6, NULL, 0, &out.sizing))
        return 1;
    printf("%d %d %d %d\n", (int)count, (int)steps[2], (int)out.sizing.peak, out.after);
    return 0;
}

int main(void)
{
    static int other[1][2];
    const ringmaze_binding by_hand = {
        sizeof by_hand, other[0], 1, 2, queue, 1, (int *)&head, &tail, &queue_len
    };
    if (search() != 0)
        return 1;

    RINGMAZE_BIND();
    visit(0, 0);
    visit(1, 2);
    print_maze();
    if (dequeue().col != 0 || ringmaze_bind(&by_hand) != 0)
        return 2;
    visit(0, 1);
    print_maze();
    printf("%lu\n", ringmaze_legacy_calls());
    return 0;
}

/* The 5x5 census as a plain loop over all 2^23 mazes. Prints the command's four counts. */
#include <stdio.h>

enum { SIDE = 5, CELLS = SIDE * SIDE };

struct run {
    int found, peak, widest;
};

/* Bit n of closed is cell n. The search goes on past the goal, to see every layer. */
static struct run search(unsigned closed, int slots)
{
    struct run run = {0, 1, 0};
    int queue[CELLS] = {0}, head = 0, tail = 1, layer_end = 0;
    closed |= 1;
    while (head < tail) {
        const int at = queue[head];
        const int next[] = {at + SIDE, at - SIDE, at + 1, at - 1};
        const int inside[] = {at < CELLS - SIDE, at >= SIDE, at % SIDE < SIDE - 1, at % SIDE > 0};
        if (head == layer_end) {
            run.widest = tail - head > run.widest ? tail - head : run.widest;
            layer_end = tail;
        }
        head++;
        run.found |= at == CELLS - 1;
        for (int way = 0; way < 4; way++) {
            if (inside[way] && !(closed >> next[way] & 1)) {
                closed |= 1u << next[way];
                if (tail - head < slots)
                    queue[tail++] = next[way];
            }
        }
        if (!run.found && tail - head > run.peak)
            run.peak = tail - head;
    }
    return run;
}

int main(void)
{
    int solvable = 0, worst = 0, too_small = 0, lost = 0;
    for (unsigned walls = 0; walls < 1u << (CELLS - 1); walls += 2) {
        const struct run run = search(walls, CELLS);
        worst = run.peak > worst ? run.peak : worst;
        solvable += run.found;
        if (run.found && run.peak > run.widest) {
            too_small++;
            lost += !search(walls, run.widest).found;
        }
    }
    printf("\"solvable\":%d,\"worst_peak\":%d,\"widest_too_small\":%d,\"path_lost\":%d", solvable,
           worst, too_small, lost);
    return 0;
}

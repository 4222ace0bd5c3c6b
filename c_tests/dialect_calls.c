/*
 * The main of a generated program (tests/common/dialects.rs), which fills in the names after "$".
 * From its argument as a seed, it searches a random maze or makes random calls. It prints every
 * global after each call, and at exit.
 */
static void print_ints(const void *object, size_t size)
{
    size_t i;
    for (i = 0; i < size / sizeof(int); i++)
        printf(" %d", ((const int *)object)[i]);
}

static void print_globals(void)
{
    printf("[%d %d %d", $head, $tail, $count);
    print_ints($queue, sizeof $queue);
    print_ints($maze, sizeof $maze);
    puts("]");
}

static void random_calls(void)
{
    int call;
    for (call = 0; call < 150; call++) {
        /* Spells of filling and of draining reach both checks at any capacity. */
        int filling = call / 50 % 2 == 0, choice = rand() % 16;
        int row = rand() % MAX_ROW, col = rand() % MAX_COL;
        $point p = $queue[0];
        if (choice == 0) {
            $maze[row][col] = rand() % 3000 - 1500;
        } else if (choice == 1) {
            $print();
        } else if ((choice < 14) != filling) {
            p = $dequeue();
            print_ints(&p, sizeof p);
        } else if (choice % 2) {
            $visit(row, col);
        } else {
            p.row = rand();
            p.col = -rand();
            $enqueue(p);
        }
        print_globals();
    }
}

int main(int argc, char **argv)
{
    int seed = atoi(argv[argc - 1]), cell;
    /* The reference stops dead where it is undefined, and what it printed until then must survive. */
    setvbuf(stdout, NULL, _IONBF, 0);
    atexit(print_globals);
    srand((unsigned)seed);
    for (cell = 1; cell < MAX_ROW * MAX_COL; cell++)
        $maze[cell / MAX_COL][cell % MAX_COL] = rand() % 5 == 0;
    if (seed % 4 == 3)
        (void)$dequeue();
    if (seed % 2)
        random_calls();
    else
        search();
    return 0;
}


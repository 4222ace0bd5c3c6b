/*
 * Fills the program's own queue, to see how much it holds: see `Fill` in mode.rs.
 *
 * It is filled when the start is dequeued, but for one cell, which main then enqueues. So it is the
 * program's own tests that must find room for that cell, and then find it waiting.
 */

enum { UNWRITTEN = 0x5A };

/* Whether the first dequeue put every index back to where it was before the first enqueue. */
static int undoes_enqueue = 1;

static void begin_filling(void)
{
    const char *const bytes = regions[0]->start;
    /* Slots keep this mark until they are written, unless the program has a mark of its own. */
    if (!bytes[0] && !memcmp(bytes, bytes + 1, regions[0]->size - 1))
        memset(QUEUE, UNWRITTEN, regions[0]->size);
    copy(orders.table, orders.table + 1);
}

/* Any open cell will do, in no pattern, but the goal and the one that main must find unmarked. */
static void enqueue_filler(void)
{
    static uint32_t seed = 1;
    const long long cells = orders.rows * orders.cols, spared = orders.as.fill.spared;
    const size_t size = regions[orders.table]->size / cells;
    const char *const maze = copies[orders.table];
    point p = start;
    long long cell;
    do {
        seed = seed * 1664525 + 1013904223;
        cell = (seed >> 8) % cells;
    } while (cell != ROW(start) * orders.cols + COL(start) &&
             (cell == spared || cell == orders.as.fill.goal ||
              memcmp(maze + cell * size, maze + spared * size, size)));
    ROW(p) = cell / orders.cols;
    COL(p) = cell % orders.cols;
    own_enqueue(list[tail++] = p);
}

static void pass_through(long long cells)
{
    while (cells-- > 0) {
        enqueue_filler();
        if (!same_cell(own_dequeue(), list[head++]))
            _Exit(0);
    }
}

static point fill(void)
{
    const point first = own_dequeue();
    int i;
    if (!same_cell(first, start))
        _Exit(0);
    for (i = 1; i < FIRST_ARRAY; i++)
        undoes_enqueue &= !has_changed(i);
    pass_through(orders.as.fill.skip);
    for (i = 1; i < orders.as.fill.count; i++)
        enqueue_filler();
    pass_through(orders.as.fill.laps);
    return first;
}

static uint64_t hash(point p)
{
    const uint64_t mixed = ((uint64_t)ROW(p) * orders.cols + COL(p) + 1) * 0x9E3779B97F4A7C15u;
    return mixed * (mixed >> 29);
}

/* Logs nothing unless the same cells come out as went in, in some order. */
static void drain(void)
{
    int is_in_order = 1, is_reversed = 1, written = 0;
    uint64_t balance = 0;
    point unwritten;
    long i;
    for (i = 0; head + i < tail; i++) {
        const point p = own_dequeue();
        is_in_order &= same_cell(p, list[head + i]);
        is_reversed &= same_cell(p, list[tail - 1 - i]);
        balance += hash(p) - hash(list[head + i]);
    }
    memset(&unwritten, UNWRITTEN, sizeof unwritten);
    for (i = 0; i < SLOTS; i++)
        written += !same_cell(QUEUE[i], unwritten);
    if (balance == 0 && tail - head == orders.as.fill.count)
        note(FILLED, is_in_order | is_reversed << 1, written, undoes_enqueue);
    _Exit(0);
}

/*
 * A queue that is never full, in place of the program's.
 *
 * The program's enqueue still runs, as it may mark the maze. But it always finds its queue empty,
 * and so leaves one entry there: to main, the queue is neither full nor empty.
 */

/* For each small variable, whether the first enqueue changed it. */
static char is_index[FIRST_ARRAY];

/* Sets the indices back to what they were before the first enqueue. Returns whether any changed. */
static int make_empty(void)
{
    int i, changed = 0;
    for (i = 1; i < FIRST_ARRAY; i++)
        if (is_index[i]) {
            changed |= has_changed(i);
            memcpy(regions[i]->start, copies[i], regions[i]->size);
        }
    return changed;
}

/* Notes whether a cell is in the unlimited queue, and returns whether it was. */
static int set_waiting(point p, char is_waiting)
{
    static char *waiting;
    int was_waiting;
    if (ROW(p) < 0 || ROW(p) >= orders.rows || COL(p) < 0 || COL(p) >= orders.cols)
        return 0;
    if (!waiting)
        waiting = calloc(orders.rows, orders.cols);
    was_waiting = waiting[ROW(p) * orders.cols + COL(p)];
    waiting[ROW(p) * orders.cols + COL(p)] = is_waiting;
    return was_waiting;
}

static int enqueue_unlimited(point p)
{
    int i, result;
    if (enqueues > 1 && !make_empty())
        note(RESET, 0, 0, 0);
    if (!set_waiting(p, 1) || !orders.as.unlimited.merges)
        list[tail++] = p;
    result = own_enqueue(p);
    for (i = 1; enqueues == 1 && i < FIRST_ARRAY; i++)
        is_index[i] = has_changed(i);
    return result;
}

static point dequeue_unlimited(void)
{
    point p;
    if (head == tail)
        finish(EXHAUSTED);
    if (head + 1 == tail && orders.as.unlimited.shows_empty)
        make_empty();
    p = orders.as.unlimited.is_stack ? list[--tail] : list[head++];
    set_waiting(p, 0);
    return p;
}

/* Takes the place of the program's enqueue, dequeue and main, and does as the orders say. */

/* The program's own two are weak, so its calls come here. */
int ringmaze_enqueue(point) __asm__(ENQUEUE_NAME);
point ringmaze_dequeue(void) __asm__(DEQUEUE_NAME);
int ringmaze_program_main(int, char **, char **);

static int was_given_maze;

static void save_searched_maze(void)
{
    if (was_given_maze)
        save_maze(regions[orders.table], "r+b");
}

static void begin_search(point p)
{
    start = p;
    save_searched_maze();
    copy(1, FIRST_ARRAY);
    if (orders.mode == WATCHED)
        note_changed_arrays();
    if (orders.mode == FILL)
        begin_filling();
}

int ringmaze_enqueue(point p)
{
    int result;
    if (enqueues++ == 0)
        begin_search(p);
    note_point(ENQUEUED, p);
    if (orders.mode == UNLIMITED || orders.mode == ONE_PASS)
        return enqueue_unlimited(p);
    if (orders.mode == FILL && dequeues > 0) {
        /* A goal beside the start cannot always be walled off. */
        if (ROW(p) * orders.cols + COL(p) == orders.as.fill.goal)
            return 0;
        list[tail++] = p;
    }
    result = own_enqueue(p);
    if (orders.mode == OWN_QUEUE && !is_in_queue(p))
        note_point(DROPPED, p);
    return result;
}

static point dequeue_own(void)
{
    static point previous;
    const int is_last = dequeues == orders.as.own.last_dequeue;
    point p = own_dequeue();
    is_printing |= is_last;
    if (is_last && orders.as.own.forgery != GENUINE)
        p = forge(p, previous);
    if (is_printing && orders.mode == WATCHED)
        note_changed_arrays();
    return previous = p;
}

point ringmaze_dequeue(void)
{
    point p = start;
    dequeues++;
    if (orders.mode == UNLIMITED) {
        p = dequeue_unlimited();
    } else if (orders.mode == ONE_PASS) {
        if (dequeues > 1)
            finish(EXHAUSTED);
        ROW(p) = orders.as.pass.row;
        COL(p) = orders.as.pass.col;
    } else if (orders.mode == FILL) {
        if (dequeues > 1)
            drain();
        p = fill();
    } else {
        p = dequeue_own();
    }
    note_point(DEQUEUED, p);
    return p;
}

OUTERMOST(constructor) static void begin_run(void)
{
    char *text = getenv("RINGMAZE_ORDERS");
    long long numbers[sizeof orders / sizeof(long long)], fillers;
    size_t i;
    if (!text || !(log_file = open_in_run("log", "wb")))
        _Exit(EXIT_FAILURE);
    for (i = 0; i < sizeof numbers / sizeof *numbers; i++)
        numbers[i] = strtoll(text, &text, 10);
    memcpy(&orders, numbers, sizeof orders);
    /* A crash flushes nothing. */
    setvbuf(log_file, NULL, _IONBF, 0);
    was_given_maze = orders.table >= 0 && exchange_mazes(regions[orders.table]);
    if (orders.mode == WATCHED)
        copy(FIRST_ARRAY, REGIONS);
    fillers = orders.as.fill.count + orders.as.fill.laps + orders.as.fill.skip;
    list = malloc(sizeof(point) * (orders.most_calls + 1 + (orders.mode == FILL ? fillers : 0)));
    start_timer();
    note(STARTED, 0, 0, 0);
}

OUTERMOST(destructor) static void end_run(void)
{
    if (enqueues == 0)
        save_searched_maze();
    if (orders.mode == WATCHED)
        note_changed_arrays();
}

int main(int argc, char **argv, char **environment)
{
    if (orders.mode == UNLIMITED && orders.as.unlimited.argc)
        return ringmaze_program_main(orders.as.unlimited.argc, NULL, NULL);
    return ringmaze_program_main(argc, argv, environment);
}

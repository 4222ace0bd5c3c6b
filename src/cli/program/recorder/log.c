/*
 * The recorder stands between a program and the two functions of its queue, and logs each cell that
 * passes. Its C files are compiled as one, in the order that mod.rs lists. mod.rs also defines the
 * macros in capitals that are not defined here, and gives the orders for each run.
 *
 * This file has what they all share: the orders, the log, and the program's own two functions.
 */
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/time.h>

typedef struct { FIELD field[FIELDS]; } point;

/* As `Mode` and `Forgery` in mode.rs, and as `Entry` in recording.rs. */
enum { OWN_QUEUE, WATCHED, UNLIMITED, ONE_PASS, FILL };
enum { GENUINE, LINK_TO_START, LINK_ONWARD, NO_LINK };
enum { STARTED, ENQUEUED, DEQUEUED, DROPPED, CHANGED, OVERRUN, EXHAUSTED, LOOPS, FILLED, RESET };

static struct {
    /* `table` is the maze's place in `regions`, or -1. */
    long long mode, table, rows, cols, row_field, col_field;
    /* Past any of these, the program is taken to loop. */
    long long most_calls, most_prints, most_microseconds;
    union {
        struct { long long last_dequeue, forgery; } own;
        struct { long long is_stack, shows_empty, merges, argc; } unlimited;
        struct { long long row, col; } pass;
        struct { long long count, laps, skip, spared, goal; } fill;
    } as;
} orders;

#define QUEUE ((point *)regions[0]->start)
#define ROW(p) (p).field[orders.row_field]
#define COL(p) (p).field[orders.col_field]

static FILE *log_file;
static point start;
static long long enqueues, dequeues;
/* Both are counted from the last call to enqueue or dequeue. */
static long long prints;
static volatile sig_atomic_t ticks;
/* Which of the program's own functions is running. */
static enum { NEITHER, ENQUEUE, DEQUEUE } running;

/* The unlimited queue, or what the program's own should hold while it is being filled. */
static point *list;
static long head, tail;

static int same_cell(point a, point b) { return ROW(a) == ROW(b) && COL(a) == COL(b); }

static void note(int kind, int a, int b, int c)
{
    const int entry[] = {kind, a, b, c};
    fwrite(entry, sizeof entry, 1, log_file);
}

static void finish(int kind)
{
    note(kind, 0, 0, 0);
    _Exit(0);
}

static void note_point(int kind, point p)
{
    prints = ticks = 0;
    note(kind, p.field[0], p.field[1], p.field[FIELDS > 2 ? 2 : 0]);
    if (enqueues + dequeues > orders.most_calls)
        finish(LOOPS);
}

int ringmaze_real_enqueue(point);
point ringmaze_real_dequeue(void);

static int own_enqueue(point p)
{
    int result;
    running = ENQUEUE;
    result = ringmaze_real_enqueue(p);
    running = NEITHER;
    prints = ticks = 0;
    return result;
}

static point own_dequeue(void)
{
    point p;
    running = DEQUEUE;
    p = ringmaze_real_dequeue();
    running = NEITHER;
    prints = ticks = 0;
    return p;
}

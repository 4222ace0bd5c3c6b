/*
 * Linked into a program that is checked. It puts a maze in place of the program's own, stands
 * between the program and the two functions of its queue, and logs each cell that passes.
 *
 * recorder.rs defines the macros in capitals that are not defined here, writes `orders`, and reads
 * the log. The files are in the folder RINGMAZE_RUN.
 */
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

typedef struct { FIELD field[FIELDS]; } point;
enum { CELLS = ROWS * COLS };

/* Defined after the program's text, where even its statics are in view. */
extern char *const ringmaze_maze;
extern point *const ringmaze_queue;
/* The small variables that a store can touch, after an entry that keeps the section in being. */
struct variable { void *place; size_t size; };
static struct variable none __attribute__((used, section("ringmaze_state"), aligned(sizeof(void *))));
extern struct variable __start_ringmaze_state[], __stop_ringmaze_state[];
int ringmaze_own_store(point);
point ringmaze_own_take(void);
int ringmaze_program_main(int, char **, char **);

/* These take the place of the program's functions, which are made weak. */
int ringmaze_store(point) __asm__(STORE);
point ringmaze_take(void) __asm__(TAKE);

enum { OWN_QUEUE, UNLIMITED, ONE_TURN, FILL };
enum { GENUINE, LINK_TO_START, LINK_ONWARD, NO_LINK };
enum { STORED, TAKEN, DROPPED, CHANGED, OVERRUN, EXHAUSTED, LOOPS, FILLED, RESET, WRITTEN };

static struct {
    int mode, row_field, col_field, patience;
    /* What each mode takes: see `Mode` in recorder.rs. */
    union {
        struct { int last_take, forgery; } own;
        struct { int is_stack, shows_empty, merges; } unlimited;
        struct { int row, col; } turn;
        struct { int count, laps, spared, goal; } fill;
    } as;
} orders;

static FILE *events;
static char given[CELLS * CELL_SIZE];
static point start;
static long long stores, takes, prints;
static int is_in_queue, is_printing;
static volatile sig_atomic_t has_moved = 1;

/* The unlimited queue, or what the program's own should hold while it is being filled. */
static point *list;
static long head, tail;

#define CELL(maze, cell) ((maze) + (size_t)(cell) * CELL_SIZE)
#define ROW(p) (p).field[orders.row_field]
#define COL(p) (p).field[orders.col_field]

static int same_cell(point a, point b) { return ROW(a) == ROW(b) && COL(a) == COL(b); }

static FILE *open_in_run(const char *name, const char *mode)
{
    char path[4096];
    FILE *file;
    snprintf(path, sizeof path, "%s/%s", getenv("RINGMAZE_RUN"), name);
    if (!(file = fopen(path, mode)))
        _Exit(EXIT_FAILURE);
    /* A crash flushes nothing. */
    setvbuf(file, NULL, _IONBF, 0);
    return file;
}

static void note(int kind, int a, int b, int c)
{
    const int event[] = {kind, a, b, c};
    fwrite(event, sizeof event, 1, events);
}

static void finish(int kind)
{
    note(kind, 0, 0, 0);
    _Exit(0);
}

static void note_point(int kind, point p)
{
    has_moved = 1;
    prints = 0;
    note(kind, p.field[0], p.field[1], p.field[FIELDS > 2 ? 2 : 0]);
    /* A search stores and takes a cell once, or twice on average if it marks them late. */
    if (stores + takes > 8LL * CELLS)
        finish(LOOPS);
}

/* The timer counts processor time, so a busy machine makes no program seem to loop. */
static void tick(int number)
{
    (void)number;
    if (!has_moved)
        finish(LOOPS);
    has_moved = 0;
}

static int own_store(point p)
{
    int result;
    has_moved = is_in_queue = 1;
    result = ringmaze_own_store(p);
    prints = is_in_queue = 0;
    return result;
}

static point own_take(void)
{
    point p;
    has_moved = is_in_queue = 1;
    p = ringmaze_own_take();
    prints = is_in_queue = 0;
    return p;
}

/* Looks on both sides of the last slot found, which is nearly always the next one's neighbour. */
static int is_in_array(point p)
{
    static long last;
    long i;
    for (i = 0; i <= SLOTS; i++) {
        const long slot = (last + (i % 2 ? SLOTS - i / 2 - 1 : i / 2)) % SLOTS;
        if (same_cell(ringmaze_queue[slot], p)) {
            last = slot;
            return 1;
        }
    }
    return 0;
}

/* Each small variable as it was before the first store, and whether that store changed it. */
static struct { char before[LARGEST_STATE]; int is_index; } *saved;
#define STATE __start_ringmaze_state
#define STATE_COUNT (__stop_ringmaze_state - __start_ringmaze_state)

/* Sets the indices of the program's queue back. Returns whether that changed any. */
static int make_empty(void)
{
    int has_changed = 0;
    long i;
    for (i = 0; i < STATE_COUNT; i++)
        if (saved[i].is_index) {
            has_changed |= memcmp(STATE[i].place, saved[i].before, STATE[i].size);
            memcpy(STATE[i].place, saved[i].before, STATE[i].size);
        }
    return has_changed;
}

/* Notes whether a cell is in the unlimited queue, and returns whether it was. */
static int set_waiting(point p, char is)
{
    static char waiting[CELLS];
    int was;
    if (ROW(p) < 0 || ROW(p) >= ROWS || COL(p) < 0 || COL(p) >= COLS)
        return 0;
    was = waiting[ROW(p) * COLS + COL(p)];
    waiting[ROW(p) * COLS + COL(p)] = is;
    return was;
}

/*
 * The program's function still runs, as it may mark the maze. But it always finds its queue empty,
 * and so leaves one entry there: to `main`, the queue is neither full nor empty.
 */
static int store_unlimited(point p)
{
    const int is_first = !saved;
    long i;
    int result;
    if (is_first)
        saved = calloc(STATE_COUNT, sizeof *saved);
    else if (!make_empty())
        note(RESET, 0, 0, 0);
    for (i = 0; is_first && i < STATE_COUNT; i++)
        if (STATE[i].size)
            memcpy(saved[i].before, STATE[i].place, STATE[i].size);
    if (!set_waiting(p, 1) || !orders.as.unlimited.merges)
        list[tail++] = p;
    result = own_store(p);
    for (i = 0; is_first && i < STATE_COUNT; i++)
        saved[i].is_index = STATE[i].size && memcmp(saved[i].before, STATE[i].place, STATE[i].size);
    return result;
}

static point take_unlimited(void)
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

/* Filling. The queue is filled in the start's turn, but for the one cell that `main` then stores.
   So it is the program's own tests that must find room for that cell, and then find it waiting. */

enum { UNWRITTEN = 0x5A };

/* Slots keep this mark until they are written, unless the program has a mark of its own there. */
static void mark_slots(void)
{
    const char *const bytes = (char *)ringmaze_queue;
    if (!bytes[0] && !memcmp(bytes, bytes + 1, SLOTS * sizeof(point) - 1))
        memset(ringmaze_queue, UNWRITTEN, SLOTS * sizeof(point));
}

/* Any open cell will do, in no pattern, but the goal and the one that `main` must find unmarked. */
static void store_filler(void)
{
    static uint32_t random = 1;
    const int spared = orders.as.fill.spared, first = ROW(start) * COLS + COL(start);
    point p = start;
    int cell;
    do {
        random = random * 1664525 + 1013904223;
        cell = (random >> 8) % CELLS;
    } while (cell != first && (cell == spared || cell == orders.as.fill.goal ||
                               memcmp(CELL(given, cell), CELL(given, spared), CELL_SIZE)));
    ROW(p) = cell / COLS;
    COL(p) = cell % COLS;
    own_store(list[tail++] = p);
}

static point fill(void)
{
    const point first = own_take();
    int i;
    if (!same_cell(first, start))
        _Exit(0);
    for (i = 1; i < orders.as.fill.count; i++)
        store_filler();
    for (i = 0; i < orders.as.fill.laps; i++) {
        store_filler();
        if (!same_cell(own_take(), list[head++]))
            _Exit(0);
    }
    return first;
}

static uint64_t hash(point p)
{
    const uint64_t mixed = ((uint64_t)ROW(p) * COLS + COL(p) + 1) * UINT64_C(0x9E3779B97F4A7C15);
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
        const point p = own_take();
        is_in_order &= same_cell(p, list[head + i]);
        is_reversed &= same_cell(p, list[tail - 1 - i]);
        balance += hash(p) - hash(list[head + i]);
    }
    memset(&unwritten, UNWRITTEN, sizeof unwritten);
    for (i = 0; i < SLOTS; i++)
        written += !same_cell(ringmaze_queue[i], unwritten);
    if (balance == 0 && tail - head == orders.as.fill.count)
        note(FILLED, is_in_order, is_reversed, written);
    _Exit(0);
}

/* The cell `p`, with `link` in each other field. */
static point linked(point p, int link)
{
    int i;
    for (i = 0; i < FIELDS; i++)
        if (i != orders.row_field && i != orders.col_field)
            p.field[i] = link;
    return p;
}

/* Rewrites the queue around the last cell taken, and returns that: see `Forgery` in recorder.rs. */
static point forge(point last, point previous, int forgery)
{
    point forged = start;
    int i, link = 1 % SLOTS, onward;
    /* Slot 0 is the last choice, as a link of 0 may end a walk. */
    link = (link + same_cell(ringmaze_queue[link], last)) % SLOTS;
    onward = (link + 1) % SLOTS;
    ROW(forged) = ROW(last);
    COL(forged) = COL(last);
    forged = forgery == NO_LINK ? forged : linked(forged, link);
    for (i = 0; i < SLOTS; i++)
        if (same_cell(ringmaze_queue[i], last))
            ringmaze_queue[i] = forged;
        else
            ringmaze_queue[i] =
                forgery == LINK_TO_START || i == onward ? start : linked(previous, onward);
    return forged;
}

/* The queue as it was after the last take, unless a store has followed. */
static point *last_queue;

__attribute__((destructor)) static void note_writes(void)
{
    if (last_queue && memcmp(last_queue, ringmaze_queue, SLOTS * sizeof(point)))
        note(WRITTEN, 0, 0, 0);
}

static void begin_search(point p)
{
    int cell, changes = 0;
    start = p;
    for (cell = 0; cell < CELLS && changes < 2; cell++)
        if (memcmp(CELL(given, cell), CELL(ringmaze_maze, cell), CELL_SIZE)) {
            note(CHANGED, cell / COLS, cell % COLS, 0);
            changes++;
        }
    if (orders.mode == FILL)
        mark_slots();
}

int ringmaze_store(point p)
{
    int result;
    if (stores++ == 0)
        begin_search(p);
    note_point(STORED, p);
    last_queue = NULL;
    if (orders.mode == UNLIMITED || orders.mode == ONE_TURN)
        return store_unlimited(p);
    if (orders.mode == FILL && takes > 0)
        list[tail++] = p;
    result = own_store(p);
    if (orders.mode == OWN_QUEUE && !is_in_array(p))
        note_point(DROPPED, p);
    return result;
}

point ringmaze_take(void)
{
    static point previous;
    point p = start;
    takes++;
    if (orders.mode == UNLIMITED) {
        p = take_unlimited();
    } else if (orders.mode == ONE_TURN) {
        if (takes > 1)
            _Exit(0);
        ROW(p) = orders.as.turn.row;
        COL(p) = orders.as.turn.col;
    } else if (orders.mode == FILL) {
        if (takes > 1)
            drain();
        p = fill();
    } else {
        p = own_take();
        is_printing |= takes == orders.as.own.last_take;
        if (takes == orders.as.own.last_take && orders.as.own.forgery != GENUINE)
            p = forge(p, previous, orders.as.own.forgery);
        else if (takes == orders.as.own.last_take)
            last_queue = memcpy(malloc(SLOTS * sizeof p), ringmaze_queue, SLOTS * sizeof p);
        previous = p;
    }
    note_point(TAKEN, p);
    return p;
}

/* The callback of -fsanitize=bounds. After a store outside the queue, nothing can be trusted. */
struct source_place { const char *file; uint32_t line; };
void __ubsan_handle_out_of_bounds(const struct source_place *place, uintptr_t index)
{
    static int is_noted;
    if (!is_noted || is_in_queue) {
        const char *const slash = strrchr(place->file, '/');
        fputs(slash ? slash + 1 : place->file, open_in_run("overrun-file", "w"));
        note(OVERRUN, place->line, (int)index, is_in_queue);
    }
    is_noted = 1;
    if (is_in_queue)
        _Exit(0);
}

/* A frame after each cell is most of a run's work, and only what follows the search is read. */
static int may_print(void)
{
    if (++prints > (2LL * CELLS * CELLS + 1000) * orders.patience)
        finish(LOOPS);
    return is_printing;
}

int __wrap_printf(const char *format, ...)
{
    va_list values;
    int result = 0;
    va_start(values, format);
    if (may_print())
        result = vprintf(format, values);
    va_end(values);
    return result;
}

int __wrap_puts(const char *text) { return may_print() ? fprintf(stdout, "%s\n", text) : 0; }
int __wrap_putchar(int letter) { return may_print() ? fputc(letter, stdout) : letter; }

/* Frames are animated with pauses, and with commands such as "clear". */
int __wrap_system(void) { return 0; }
int __wrap_sleep(void) { return 0; }
int __wrap_usleep(void) { return 0; }
int __wrap_nanosleep(void) { return 0; }

int main(int argc, char **argv, char **environment)
{
    /* A `const` maze is in memory that cannot be written. 4096 is the smallest page, not the only. */
    uintptr_t page = 4096, maze = (uintptr_t)ringmaze_maze;
    FILE *const file = open_in_run("orders", "rb");
    struct itimerval timer;
    long long microseconds;
    while (page < 1 << 20 && mprotect((void *)(maze - maze % page), maze % page + sizeof given,
                                      PROT_READ | PROT_WRITE))
        page *= 2;

    events = open_in_run("events", "wb");
    fread(&orders, sizeof orders, 1, file);
    if (!fread(ringmaze_maze, sizeof given, 1, file))
        fwrite(ringmaze_maze, sizeof given, 1, open_in_run("first-maze", "wb"));
    memcpy(given, ringmaze_maze, sizeof given);
    list = malloc(sizeof(point) * (8LL * CELLS + 1 +
                                   (orders.mode == FILL ? SLOTS + orders.as.fill.laps : 0)));

    microseconds = (10000 + 5LL * CELLS) * orders.patience;
    timer.it_value.tv_sec = microseconds / 1000000;
    timer.it_value.tv_usec = microseconds % 1000000;
    timer.it_interval = timer.it_value;
    signal(SIGPROF, tick);
    setitimer(ITIMER_PROF, &timer, NULL);
    return ringmaze_program_main(argc, argv, environment);
}

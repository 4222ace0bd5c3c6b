/*
 * Stands in for a program's main: calls its functions on the states in a plan, and records what
 * each call did. Both files are lists of ints, which experiments.rs writes and reads. It is
 * compiled as one file with the array `regions` and coverage.c.
 *
 * The program may use any name that ISO C leaves free, so ours all start with ringmaze_ or are
 * static.
 */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ENQUEUE, DEQUEUE, VISIT, PRINT, LOAD_QUEUE, LOAD_MAZE };
enum { RETURNED, EXITED, TRAPPED, CRASHED };
enum { MAX_WATCHED = 31, MAX_CHANGES = 16 };
enum { UNSET = 0x5EEDF00D };

typedef struct { int ints[2]; } pair;
typedef struct { int ints[3]; } triple;
/* Some of the program's memory, and a copy of what it should hold. */
typedef struct { char *live, *copy; size_t size; } tracked;

static struct {
    FILE *plan, *results;
    int point_ints, cols, watched_count;
    void *functions[4];
    int *counters[3];
    tracked queue, maze, watched[MAX_WATCHED];

    jmp_buf escape;
    int ending, status, odd_conversion;
    triple returned;
} ringmaze_state;
#define S ringmaze_state

/* The linker sends the program's calls to exit and to the printf family here. */
void __wrap_exit(int status)
{
    S.ending = EXITED;
    S.status = status;
    longjmp(S.escape, 1);
}

/* Notes a conversion whose text depends on the locale, on errno or on an address. */
static void check_format(const char *format)
{
    while ((format = strchr(format, '%'))) {
        format += 1 + strspn(format + 1, "-+ #0123456789.*$hlLjzt");
        if (!*format)
            return;
        if (strchr("'ImpaAeEfFgGCS", *format) || (format[-1] == 'l' && strchr("cs", *format)))
            S.odd_conversion = *format;
        format++;
    }
}

#define LIST(...) __VA_ARGS__
#define WRAP(name, parameters, arguments) \
    int __real_v##name(LIST parameters, va_list list); \
    int __wrap_v##name(LIST parameters, va_list list) \
    { \
        check_format(format); \
        return __real_v##name(LIST arguments, list); \
    } \
    int __wrap_##name(LIST parameters, ...) \
    { \
        va_list list; \
        int length; \
        va_start(list, format); \
        length = __wrap_v##name(LIST arguments, list); \
        va_end(list); \
        return length; \
    }
WRAP(printf, (const char *format), (format))
WRAP(fprintf, (FILE *file, const char *format), (file, format))
WRAP(sprintf, (char *text, const char *format), (text, format))
WRAP(snprintf, (char *text, size_t size, const char *format), (text, size, format))

static void on_signal(int number)
{
    S.ending = number == SIGILL || number == SIGTRAP ? TRAPPED : CRASHED;
    longjmp(S.escape, 1);
}

static void catch_signals(void)
{
    const int numbers[] = {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    struct sigaction action;
    size_t i;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_signal;
    /* The handler never returns, so the signal must not be blocked in it. */
    action.sa_flags = SA_NODEFER;
    for (i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaction(numbers[i], &action, NULL);
}

static void get(void *to, size_t size)
{
    if (fread(to, 1, size, S.plan) != size)
        _Exit(1);
}

static int get_int(void)
{
    int value;
    get(&value, sizeof value);
    return value;
}

static void put_int(int value) { fwrite(&value, sizeof value, 1, S.results); }

/* The plan gives a symbol as its place in `regions`, or as -1 if the program lacks it. */
static void *get_address(void)
{
    const int index = get_int();
    return index < 0 ? NULL : regions[index]->start;
}

static tracked get_tracked(void)
{
    const int index = get_int();
    tracked r = {NULL, NULL, 0};
    if (index < 0)
        return r;
    r.live = regions[index]->start;
    r.size = regions[index]->size;
    if (!(r.copy = malloc(r.size)))
        _Exit(1);
    memcpy(r.copy, r.live, r.size);
    return r;
}

static void get_symbols(void)
{
    int i;
    S.point_ints = get_int();
    S.cols = get_int();
    S.watched_count = get_int();
    for (i = 0; i < 4; i++)
        S.functions[i] = get_address();
    for (i = 0; i < 3; i++)
        S.counters[i] = get_address();
    S.queue = get_tracked();
    S.maze = get_tracked();
    for (i = 0; i < S.watched_count; i++)
        S.watched[i] = get_tracked();
}

static void load(tracked *r)
{
    get(r->copy, r->size);
    if (r->live)
        memcpy(r->live, r->copy, r->size);
}

/* Leaves UNSET where the next function called will have its locals. */
__attribute__((noinline)) static void soil_stack(void)
{
    volatile int stack[256];
    size_t i;
    for (i = 0; i < sizeof stack / sizeof *stack; i++)
        stack[i] = UNSET;
}

/* Passes points as the library would receive them. */
__attribute__((noinline)) static void call(int role, triple three)
{
    void *function = S.functions[role];
    pair two = {{three.ints[0], three.ints[1]}};
    if (role == VISIT)
        ((void (*)(int, int))function)(two.ints[0], two.ints[1]);
    else if (role == PRINT)
        ((void (*)(void))function)();
    else if (role == ENQUEUE && S.point_ints == 2)
        ((void (*)(pair))function)(two);
    else if (role == ENQUEUE)
        ((void (*)(triple))function)(three);
    else if (S.point_ints == 3)
        S.returned = ((triple (*)(void))function)();
    else {
        two = ((pair (*)(void))function)();
        memcpy(&S.returned, &two, sizeof two);
    }
}

/* Lists the first changed ints as index and value, ending with -1, and undoes every change. */
static void put_changes(tracked *r)
{
    enum { BLOCK = 1024 };
    int listed = 0;
    size_t start, i;
    for (start = 0; start < r->size; start += BLOCK) {
        size_t size = r->size - start < BLOCK ? r->size - start : BLOCK;
        int *live = (int *)(r->live + start), *copy = (int *)(r->copy + start);
        if (!memcmp(live, copy, size))
            continue;
        for (i = 0; i < size / sizeof(int); i++)
            if (live[i] != copy[i] && listed++ < MAX_CHANGES) {
                put_int((int)(start / sizeof(int) + i));
                put_int(live[i]);
            }
        memcpy(live, copy, size);
    }
    put_int(-1);
}

/* A bit for each watched variable that has changed since the last call. */
static int changed_variables(void)
{
    int i, changed = 0;
    for (i = 0; i < S.watched_count; i++) {
        tracked *r = &S.watched[i];
        changed |= (memcmp(r->live, r->copy, r->size) != 0) << i;
        memcpy(r->copy, r->live, r->size);
    }
    return changed;
}

static void load_counters(void)
{
    int values[3], i;
    get(values, sizeof values);
    for (i = 0; i < 3; i++)
        if (S.counters[i])
            *S.counters[i] = values[i];
}

static void call_and_survive(int role, triple argument)
{
    if (!setjmp(S.escape))
        call(role, argument);
}

/* Makes the call on many states, for its branches alone. The cell of a visit is in the maze. */
static void call_on_earlier_states(int role, triple argument)
{
    int states = get_int();
    while (states-- > 0) {
        load_counters();
        call_and_survive(role, argument);
        if (role == VISIT) {
            size_t cell = (size_t)argument.ints[0] * S.cols + argument.ints[1];
            ((int *)S.maze.live)[cell] = ((int *)S.maze.copy)[cell];
        }
    }
}

static void experiment(int role)
{
    static const char separator[] = "\0\1ringmaze\2";
    const int known_constants = seen.constant_count;
    triple argument;
    int i;
    get(&argument, sizeof argument);
    seen.trail = 0;
    call_on_earlier_states(role, argument);
    load_counters();
    S.ending = RETURNED;
    S.status = S.odd_conversion = 0;
    memset(&S.returned, 0, sizeof S.returned);
    soil_stack();
    call_and_survive(role, argument);

    put_int(S.ending);
    put_int(S.status);
    for (i = 0; i < 3; i++)
        put_int(S.returned.ints[i]);
    for (i = 0; i < 3; i++)
        put_int(S.counters[i] ? *S.counters[i] : 0);
    put_changes(&S.queue);
    put_changes(&S.maze);
    put_int(changed_variables());
    put_int(S.odd_conversion);
    put_int(seen.site_count);
    put_int((int)seen.trail);
    put_int(seen.constant_count - known_constants);
    for (i = known_constants; i < seen.constant_count; i++)
        put_int(seen.constants[i]);
    /* If the next call never returns, the results say which it was. */
    fflush(S.results);
    fwrite(separator, 1, sizeof separator, stdout);
    fwrite(separator, 1, sizeof separator, stderr);
}

/* With an argument, every print fails. */
int main(int argc, char **argv)
{
    int step;
    S.plan = fopen("plan", "rb");
    S.results = fopen("results", "wb");
    if (!S.plan || !S.results)
        return 1;
    if (argc > 1 && argv[1] && !(freopen("plan", "r", stdout) && freopen("plan", "r", stderr)))
        return 1;
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    seen.is_on = 1;
    catch_signals();
    get_symbols();
    while (fread(&step, sizeof step, 1, S.plan) == 1) {
        if (step == LOAD_QUEUE)
            load(&S.queue);
        else if (step == LOAD_MAZE)
            load(&S.maze);
        else
            experiment(step);
    }
    /* The program's destructors are not under test. */
    fflush(NULL);
    _Exit(0);
}

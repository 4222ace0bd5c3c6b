/* What the library does where the original is undefined, and with a bad binding. */
#include "check.h"
#include "ringmaze_legacy.h"
#define RINGMAZE_DECLARATIONS_ONLY_
#include "ringmaze_dialect.h"
#include <limits.h>
#include <string.h>

int maze[2][3];
struct point queue[7];
int head, tail, queue_len;

static void empty_dequeue_stays_inside_the_ring(void)
{
    queue[2].row = 42;
    head = tail = 9;
    CHECK(dequeue().row == 42 && head == 9 && queue_len == 0);
}

static void counters_pass_int_max_in_order(void)
{
    int next = 0, expected = 0;
    head = tail = INT_MAX - 9;
    while (expected < 40) {
        while (queue_len < 5) {
            struct point entry = {0, 0};
            entry.row = next++;
            enqueue(entry);
        }
        CHECK(dequeue().row == expected++);
    }
    CHECK(head >= 0 && tail - head == queue_len);
}

static void visit_outside_changes_nothing(void)
{
    static const int blank[2][3];
    head = tail = queue_len = 0;
    visit(0, 3);
    visit(2, 0);
    visit(-1, 0);
    visit(INT_MIN, INT_MIN);
    CHECK(memcmp(maze, blank, sizeof maze) == 0 && tail == 0 && queue_len == 0);
}

static void nonsense_counters_stay_inside_the_ring(void)
{
    static const int nonsense[] = {INT_MIN, -8, -1, 8, INT_MAX};
    int i, j;
    for (i = 0; i < 5; i++) {
        for (j = 0; j < 5; j++) {
            struct point entry = {0, 0};
            entry.row = 100 + 5 * i + j;
            head = tail = nonsense[i];
            queue_len = nonsense[j] == -1 ? -2 : nonsense[j];
            enqueue(entry);
            CHECK(queue[(nonsense[i] % 7 + 7) % 7].row == entry.row);
            CHECK(dequeue().row == entry.row);
        }
    }
}

#define REFUSED(change) (bad = good, bad.change, CHECK(ringmaze_bind(&bad) < 0))

static void a_bad_binding_keeps_the_previous_one(void)
{
    static int other[1][1];
    const ringmaze_binding good = {sizeof good, other[0], 1, 1, queue, 7, &head, &tail, &queue_len};
    ringmaze_binding bad;
    CHECK(ringmaze_bind(NULL) < 0);
    REFUSED(record_size = sizeof(size_t));
    REFUSED(maze_cells = NULL);
    REFUSED(queue_slots = NULL);
    REFUSED(queue_head = NULL);
    REFUSED(queue_tail = NULL);
    REFUSED(queue_count = NULL);
    REFUSED(maze_cols = 0);
    REFUSED(maze_rows = (size_t)-1);
    REFUSED(queue_capacity = (size_t)INT_MAX + 1);
    head = tail = queue_len = 0;
    visit(0, 0);
    CHECK(maze[0][0] == 2 && other[0][0] == 0);
    CHECK(ringmaze_bind(&good) == 0);
    visit(0, 0);
    CHECK(other[0][0] == 2);
}

#define BAD_DIALECT(change) (bad = good, bad.change, CHECK(ringmaze_bind_dialect(&globals, &bad) < 0))

static void a_bad_dialect_is_refused(void)
{
    const ringmaze_binding globals = {sizeof globals, maze[0], 2, 3, queue, 7, &head, &tail, NULL};
    ringmaze_dialect good, bad;
    memset(&good, 0, sizeof good);
    good.record_size = sizeof good;
    good.fields[0] = RINGMAZE_ROW;
    good.fields[1] = RINGMAZE_COL;
    CHECK(ringmaze_bind_dialect(&globals, NULL) < 0 && ringmaze_bind_dialect(NULL, &good) < 0);
    BAD_DIALECT(record_size = sizeof(size_t));
    BAD_DIALECT(head_step = RINGMAZE_WRAPPING_LATE + 1);
    BAD_DIALECT(tail_step = -1);
    BAD_DIALECT(full.when = RINGMAZE_TAIL_IS_MINUS_ONE + 1);
    BAD_DIALECT(empty.when = RINGMAZE_COUNT_IS_0);
    BAD_DIALECT(empty.message.len = 1);
    BAD_DIALECT(fields[1] = 0);
    BAD_DIALECT(fields[2] = RINGMAZE_MINUS_ONE + 1);
    BAD_DIALECT(cell_width = 256);
    CHECK(ringmaze_bind_dialect(&globals, &good) == 0);
}

int main(void)
{
    RINGMAZE_BIND();
    empty_dequeue_stays_inside_the_ring();
    counters_pass_int_max_in_order();
    visit_outside_changes_nothing();
    nonsense_counters_stay_inside_the_ring();
    a_bad_binding_keeps_the_previous_one();
    a_bad_dialect_is_refused();
    return 0;
}

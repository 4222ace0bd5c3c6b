/* The textbook searches beyond c_tests/plain_search.h: on a binary heap, or on a plain queue. */
#include "bordered.h"

enum { STRAIGHT = 70, DIAGONAL = 99 };

static inline void heap_push(struct bordered *b, uint32_t key, uint32_t at)
{
    const uint64_t entry = (uint64_t)key << 32 | at;
    size_t i = b->heap_len++;
    for (; i > 0 && b->heap[(i - 1) / 2] > entry; i = (i - 1) / 2)
        b->heap[i] = b->heap[(i - 1) / 2];
    b->heap[i] = entry;
}

static inline uint64_t heap_pop(struct bordered *b)
{
    uint64_t *const heap = b->heap;
    const size_t len = --b->heap_len;
    const uint64_t top = heap[0], last = heap[len];
    size_t i = 0;
    for (size_t child = 1; child < len; i = child, child = 2 * i + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

/* Runs TRY(to, is_diagonal) for each legal move from at. */
#define FOUR_MOVES(TRY) \
    const int down = cost[at + pitch], up = cost[at - pitch]; \
    const int right = cost[at + 1], left = cost[at - 1]; \
    if (down) TRY(at + pitch, 0) \
    if (up) TRY(at - pitch, 0) \
    if (right) TRY(at + 1, 0) \
    if (left) TRY(at - 1, 0)
#define EIGHT_MOVES(TRY) \
    FOUR_MOVES(TRY) \
    if (down && right && cost[at + pitch + 1]) TRY(at + pitch + 1, 1) \
    if (up && left && cost[at - pitch - 1]) TRY(at - pitch - 1, 1) \
    if (down && left && cost[at + pitch - 1]) TRY(at + pitch - 1, 1) \
    if (up && right && cost[at - pitch + 1]) TRY(at - pitch + 1, 1)
#define LOCALS \
    const uint8_t *const cost = b->cost; \
    const uint32_t pitch = b->pitch; \
    uint32_t *const distance = b->distance

static inline uint32_t octile(ringmaze_cell a, ringmaze_cell b)
{
    const uint32_t down = abs((int)(a.row - b.row)), across = abs((int)(a.col - b.col));
    return STRAIGHT * (down + across) - (2 * STRAIGHT - DIAGONAL) * (down < across ? down : across);
}

enum moves { FOUR, EIGHT, EIGHT_EVEN };

/* What a move costs: four steps of 1, or eight of 70 and 99. With EIGHT_EVEN, every cell costs 1. */
#define MOVE_COST(to, is_diagonal) \
    ((moves == EIGHT_EVEN ? 1 : cost[to]) * (moves == FOUR ? 1 : is_diagonal ? DIAGONAL : STRAIGHT))
#define EACH_MOVE(TRY) \
    if (moves == FOUR) { FOUR_MOVES(TRY) } else { EIGHT_MOVES(TRY) }
/* So that each caller gets a copy for its own kind of moves. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint32_t estimate(ringmaze_cell a, ringmaze_cell b, const enum moves moves)
{
    return moves == FOUR ? (uint32_t)(abs((int)(a.row - b.row)) + abs((int)(a.col - b.col))) : octile(a, b);
}

/* A*, where the cheapest cell costs 1. Returns the path's cost. */
SPECIALISED uint32_t a_star(struct bordered *b, ringmaze_cell start, ringmaze_cell goal, ringmaze_cell *path,
                            const enum moves moves)
{
    LOCALS;
    const uint32_t search = ++b->search, first = place(b, start), last = place(b, goal);
    b->heap_len = 0;
    b->seen[first] = search;
    distance[first] = 0;
    heap_push(b, estimate(start, goal, moves), first);
    while (b->heap_len > 0) {
        const uint64_t entry = heap_pop(b);
        const uint32_t at = (uint32_t)entry, here = distance[at];
        if (at == last)
            return trace(b, first, last, path), here;
        if (entry >> 32 != here + estimate(cell_at(b, at), goal, moves))
            continue;
#define TRY(to, is_diagonal) { \
            const uint32_t total = here + MOVE_COST(to, is_diagonal); \
            if (b->seen[to] != search || total < distance[to]) { \
                b->seen[to] = search, distance[to] = total, b->from[to] = at; \
                heap_push(b, total + estimate(cell_at(b, to), goal, moves), to); \
            } \
        }
        EACH_MOVE(TRY)
#undef TRY
    }
    return FAR;
}

static inline void forget(struct bordered *b, uint32_t source)
{
    memset(b->distance, 0xFF, 4 * b->size);
    b->distance[source] = 0;
}

/* Fills b->distance with the steps from start, of eight kinds. */
static inline void queue_of_eight(struct bordered *b, ringmaze_cell start)
{
    LOCALS;
    uint32_t *head = b->queue, *tail = head;
    forget(b, *tail++ = place(b, start));
    while (head != tail) {
        const uint32_t at = *head++, next = distance[at] + 1;
#define TRY(to, is_diagonal) { if (distance[to] == FAR) distance[to] = next, *tail++ = to; }
        EIGHT_MOVES(TRY)
#undef TRY
    }
}

/* Dijkstra's search from the cells in the heap. */
SPECIALISED void settle(struct bordered *b, const enum moves moves)
{
    LOCALS;
    while (b->heap_len > 0) {
        const uint64_t entry = heap_pop(b);
        const uint32_t at = (uint32_t)entry, here = distance[at];
        if (entry >> 32 != here)
            continue;
#define TRY(to, is_diagonal) { \
            const uint32_t total = here + MOVE_COST(to, is_diagonal); \
            if (total < distance[to]) \
                heap_push(b, distance[to] = total, to); \
        }
        EACH_MOVE(TRY)
#undef TRY
    }
}

/* Fills b->distance with the total costs from start. */
SPECIALISED void dijkstra(struct bordered *b, ringmaze_cell start, const enum moves moves)
{
    forget(b, place(b, start));
    b->heap_len = 0;
    heap_push(b, 0, place(b, start));
    settle(b, moves);
}

/* The same from every cell that has a head start. Those are row by row, with no border. */
SPECIALISED void plain_spread(struct bordered *b, const uint32_t *head_starts, const enum moves moves)
{
    b->heap_len = 0;
    for (int row = 0; row < b->rows; row++) {
        const uint32_t first = place(b, (ringmaze_cell){row, 0});
        for (uint32_t at = first; at < first + b->cols; at++)
            if ((b->distance[at] = *head_starts++) != FAR)
                heap_push(b, b->distance[at], at);
    }
    settle(b, moves);
}

/* Fills b->distance with each open cell's region, and returns their number. */
static inline uint32_t flood_each(struct bordered *b)
{
    LOCALS;
    const uint32_t cells = (b->rows + 2) * pitch;
    uint32_t count = 0;
    memset(distance, 0, 4 * (size_t)cells);
    for (uint32_t first = 0; first < cells; first++) {
        if (!cost[first] || distance[first])
            continue;
        uint32_t *top = b->queue;
        distance[*top++ = first] = ++count;
        while (top != b->queue) {
            const uint32_t at = *--top;
#define TRY(to, is_diagonal) { if (!distance[to]) distance[to] = count, *top++ = to; }
            FOUR_MOVES(TRY)
#undef TRY
        }
    }
    return count;
}

/* Writes the cells up to max steps from start, and returns their number. The output is the queue. */
static inline size_t plain_within(struct bordered *b, ringmaze_cell start, uint32_t max, ringmaze_reach *out)
{
    const uint32_t search = ++b->search;
    ringmaze_reach *head = out, *tail = out;
    b->seen[place(b, start)] = search;
    for (*tail++ = (ringmaze_reach){start, 0}; head != tail && head->distance < max; head++) {
        const ringmaze_reach from = *head;
        for (int way = 0; way < 4; way++) {
            const ringmaze_cell to = {from.cell.row + (way == 0) - (way == 1),
                                      from.cell.col + (way == 2) - (way == 3)};
            const uint32_t at = place(b, to);
            if (b->cost[at] && b->seen[at] != search)
                b->seen[at] = search, *tail++ = (ringmaze_reach){to, from.distance + 1};
        }
    }
    return tail - out;
}

/* Writes the path to the nearest goal, and returns its cells. */
static inline size_t plain_nearest(struct bordered *b, ringmaze_cell start, const ringmaze_cell *goals,
                                   size_t goal_count, ringmaze_cell *path)
{
    const uint8_t *const cost = b->cost;
    const uint32_t search = ++b->search, pitch = b->pitch;
    uint32_t *head = b->queue, *tail = head, *const seen = b->seen, *const from = b->from;
    for (size_t i = 0; i < goal_count; i++)
        b->wanted[place(b, goals[i])] = search;
    seen[*tail++ = place(b, start)] = search;
    while (head != tail) {
        const uint32_t at = *head++;
        if (b->wanted[at] == search)
            return trace(b, place(b, start), at, path);
#define TRY(to, is_diagonal) { if (seen[to] != search) seen[to] = search, from[to] = at, *tail++ = to; }
        FOUR_MOVES(TRY)
#undef TRY
    }
    return 0;
}

/* The searches by four steps that a C programmer writes who cares about speed. */
#include "bordered.h"

#define FOUR_NEIGHBOURS(TRY) TRY(at + pitch) TRY(at - pitch) TRY(at + 1) TRY(at - 1)

/* No cell has this place, and none is unseen there. */
enum { NO_GOAL = 0 };

static inline void forget_all(struct bordered *b)
{
    memcpy(b->unseen, b->cost, b->size);
    memset(b->distance, 0xFF, 4 * b->size);
}

/*
 * Fills b->distance a layer at a time, up to max steps or until goal has its distance. There is no
 * branch on a neighbour: each is written to the tail, and the tail moves past it only if it is
 * unseen. Every open cell must cost 1.
 */
static inline void branch_free_queue(struct bordered *b, const ringmaze_cell *sources, size_t count,
                                     uint32_t max, uint32_t goal)
{
    uint8_t *const unseen = b->unseen;
    uint32_t *const distance = b->distance, *head = b->queue, *tail = head;
    const size_t pitch = b->pitch;
    forget_all(b);
    for (size_t i = 0; i < count; i++)
        unseen[*tail++ = place(b, sources[i])] = 0;
    for (uint32_t steps = 0; head != tail && steps <= max && distance[goal] == FAR; steps++)
        for (const uint32_t *const end = tail; head != end; head++) {
            const size_t at = *head;
            distance[at] = steps;
#define TRY(to) *tail = to, tail += unseen[to], unseen[to] = 0;
            FOUR_NEIGHBOURS(TRY)
#undef TRY
        }
}

/*
 * The same for costs of 1 to 7, in Dial's eight buckets. A cell costs the same from every side, so
 * the first distance that it is given is final.
 */
static inline void branch_free_dial(struct bordered *b, ringmaze_cell start, uint32_t goal)
{
    uint8_t *const unseen = b->unseen;
    uint32_t *const distance = b->distance, *const queue = b->queue, *tails[8];
    const size_t pitch = b->pitch, size = b->size;
    forget_all(b);
    for (int n = 0; n < 8; n++)
        tails[n] = queue + n * size;
    unseen[*tails[0]++ = place(b, start)] = 0;
    for (uint32_t total = 0, idle = 0; idle < 8 && distance[goal] == FAR; total++) {
        uint32_t *const first = queue + total % 8 * size, *const end = tails[total % 8];
        for (const uint32_t *head = first; head != end; head++) {
            const size_t at = *head;
            distance[at] = total;
#define TRY(to) { \
                const uint32_t cost = unseen[to], bucket = (total + cost) % 8; \
                *tails[bucket] = to, tails[bucket] += cost != 0, unseen[to] = 0; \
            }
            FOUR_NEIGHBOURS(TRY)
#undef TRY
        }
        idle = first == end ? idle + 1 : 0;
        tails[total % 8] = first;
    }
}

/* After either of those, writes the path to goal backwards, and returns its cells. */
static inline size_t walk_back(const struct bordered *b, ringmaze_cell at, ringmaze_cell *path)
{
    const ptrdiff_t pitch = b->pitch;
    size_t count = 0;
    for (;;) {
        const uint32_t *const here = b->distance + place(b, path[count++] = at);
        const uint32_t before = *here - b->cost[place(b, at)];
        if (*here == 0)
            return count;
        if (here[pitch] == before)
            at.row++;
        else if (here[-pitch] == before)
            at.row--;
        else if (here[1] == before)
            at.col++;
        else
            at.col--;
    }
}

/*
 * A* where every step costs 1. A step toward the goal leaves the estimate's total as it is, and any
 * other adds 2. So two stacks take the place of a heap. Says whether it came to the goal, and leaves
 * the path in b->from.
 */
static inline int two_stacks(struct bordered *b, ringmaze_cell start, ringmaze_cell goal)
{
    struct entry { ringmaze_cell cell; uint32_t from; };
    struct entry *now = (struct entry *)b->heap, *later = now + 3 * b->size, *top = now, *later_top = later;
    const uint8_t *const cost = b->cost;
    const uint32_t search = ++b->search, pitch = b->pitch, last = place(b, goal);
    uint32_t *const seen = b->seen, *const from = b->from;
    *top++ = (struct entry){start, NO_GOAL};
    while (top != now) {
        const ringmaze_cell cell = (--top)->cell;
        const uint32_t at = (cell.row + 1) * pitch + cell.col + 1;
        if (seen[at] != search) {
            seen[at] = search, from[at] = top->from;
            if (at == last)
                return 1;
#define TRY(to, down, right, is_toward) \
            if (cost[to] && seen[to] != search) \
                *((is_toward) ? top++ : later_top++) = (struct entry){{cell.row + down, cell.col + right}, at};
            TRY(at + pitch, 1, 0, cell.row < goal.row)
            TRY(at - pitch, -1, 0, cell.row > goal.row)
            TRY(at + 1, 0, 1, cell.col < goal.col)
            TRY(at - 1, 0, -1, cell.col > goal.col)
#undef TRY
        }
        if (top == now) {
            struct entry *const empty = now;
            now = later, top = later_top, later = later_top = empty;
        }
    }
    return 0;
}

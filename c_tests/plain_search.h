/* The textbook queue search on int cells: the reference for answers, and the baseline for speed. */
#ifndef PLAIN_SEARCH_H
#define PLAIN_SEARCH_H

#include "ringmaze.h"

/* Walls are marked among the steps, so that a neighbour costs one load. */
#define PLAIN_WALL (RINGMAZE_UNREACHED - 1)

struct plain {
    uint32_t rows, cols;
    int *walls;           /* rows * cols of each */
    uint32_t *steps;
    ringmaze_cell *queue;
};

#define PLAIN_AT(p, row, col) ((size_t)(row) * (p).cols + (col))

#define PLAIN_TRY(inside, to_row, to_col) \
    if ((inside) && p.steps[PLAIN_AT(p, to_row, to_col)] == RINGMAZE_UNREACHED) { \
        p.steps[PLAIN_AT(p, to_row, to_col)] = next; \
        tail->row = (to_row); \
        tail->col = (to_col); \
        tail++; \
    }

/* Fills p.steps from the sources, up to max steps or until it comes to goal, and says whether it
   did. p.queue has room for the sources and for every cell. */
static inline int plain_flood(struct plain p, const ringmaze_cell *sources, size_t count,
                              uint32_t max, ringmaze_cell goal)
{
    ringmaze_cell *head = p.queue, *tail = p.queue;
    size_t i, cells = (size_t)p.rows * p.cols;
    for (i = 0; i < cells; i++)
        p.steps[i] = p.walls[i] ? PLAIN_WALL : RINGMAZE_UNREACHED;
    for (i = 0; i < count; i++) {
        p.steps[PLAIN_AT(p, sources[i].row, sources[i].col)] = 0;
        *tail++ = sources[i];
    }
    while (head != tail) {
        ringmaze_cell at = *head++;
        uint32_t next = p.steps[PLAIN_AT(p, at.row, at.col)] + 1;
        if (at.row == goal.row && at.col == goal.col)
            return 1;
        if (next > max)
            break;
        PLAIN_TRY(at.row + 1 < p.rows, at.row + 1, at.col)
        PLAIN_TRY(at.row > 0, at.row - 1, at.col)
        PLAIN_TRY(at.col + 1 < p.cols, at.row, at.col + 1)
        PLAIN_TRY(at.col > 0, at.row, at.col - 1)
    }
    return 0;
}

static inline int plain_search(struct plain p, ringmaze_cell start, ringmaze_cell goal)
{
    return plain_flood(p, &start, 1, UINT32_MAX, goal);
}

static inline void plain_distances(struct plain p, const ringmaze_cell *sources, size_t count,
                                   uint32_t max)
{
    const ringmaze_cell nowhere = {UINT32_MAX, UINT32_MAX};
    plain_flood(p, sources, count, max, nowhere);
}

/* Whether the library's distances are those in p.steps. */
static inline int plain_agrees(struct plain p, const uint32_t *steps)
{
    size_t i;
    for (i = 0; i < (size_t)p.rows * p.cols; i++)
        if (steps[i] != (p.steps[i] == PLAIN_WALL ? RINGMAZE_UNREACHED : p.steps[i]))
            return 0;
    return 1;
}

/* Writes a shortest path and returns its cells, or 0. */
static inline size_t plain_path(struct plain p, ringmaze_cell start, ringmaze_cell at,
                                ringmaze_cell *path)
{
    uint32_t steps, left;
    if (!plain_search(p, start, at))
        return 0;
    steps = p.steps[PLAIN_AT(p, at.row, at.col)];
    for (left = steps; left > 0; left--) {
        path[left] = at;
        if (at.row + 1 < p.rows && p.steps[PLAIN_AT(p, at.row + 1, at.col)] == left - 1)
            at.row++;
        else if (at.row > 0 && p.steps[PLAIN_AT(p, at.row - 1, at.col)] == left - 1)
            at.row--;
        else if (at.col + 1 < p.cols && p.steps[PLAIN_AT(p, at.row, at.col + 1)] == left - 1)
            at.col++;
        else
            at.col--;
    }
    path[0] = at;
    return (size_t)steps + 1;
}

#endif

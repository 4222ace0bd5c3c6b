/*
 * The grid that the rivals search. It has a border of walls, so no step tests for an edge. Nothing
 * allocates, and a search that need not cover the grid does not clear it either.
 */
#ifndef BORDERED_H
#define BORDERED_H

#include "timer.h"
#include <string.h>

#define FAR RINGMAZE_UNREACHED

struct bordered {
    int rows, cols, pitch; /* A cell is at (row + 1) * pitch + col + 1. */
    size_t size;           /* The cells, border included. */
    uint8_t *cost;         /* 0 is a wall. */
    uint8_t *unseen;       /* A copy of cost, in which a search clears the cells that it queues. */
    uint32_t *distance, *from, *queue;
    uint32_t *seen, *wanted, search; /* The number of the last search to see, or to want, a cell. */
    uint64_t *heap;                  /* A key in the high half, and a cell in the low one. */
    size_t heap_len;
};

static inline uint32_t place(const struct bordered *b, ringmaze_cell cell)
{
    return (cell.row + 1) * b->pitch + cell.col + 1;
}

static inline ringmaze_cell cell_at(const struct bordered *b, uint32_t at)
{
    return (ringmaze_cell){at / b->pitch - 1, at % b->pitch - 1};
}

/* Copies a byte for each cell, row by row, into an array with a border of zeros. */
static inline uint8_t *with_border(const struct job *job, const uint8_t *bytes)
{
    const size_t pitch = job->cols + 2;
    uint8_t *const copy = allocate(job->rows + 2, pitch);
    for (size_t row = 0; row < job->rows; row++)
        memcpy(copy + (row + 1) * pitch + 1, bytes + row * job->cols, job->cols);
    return copy;
}

static inline struct bordered make_bordered(const struct job *job, const uint8_t *costs)
{
    const size_t size = (size_t)(job->rows + 2) * (job->cols + 2);
    return (struct bordered){
        .rows = job->rows, .cols = job->cols, .pitch = job->cols + 2, .size = size,
        .cost = with_border(job, costs), .unseen = allocate(size, 1), .distance = allocate(size, 4),
        .from = allocate(size, 4), .queue = allocate(8 * size, 4), .seen = allocate(size, 4),
        .wanted = allocate(size, 4), .heap = allocate(9 * size, 8),
    };
}

/* A field with no border must be the same as b->distance. */
static inline void check_field(const struct bordered *b, const uint32_t *field)
{
    for (int row = 0; row < b->rows; row++)
        CHECK(!memcmp(field + row * b->cols, b->distance + place(b, (ringmaze_cell){row, 0}), 4 * b->cols));
}

/* Writes the path that ends at `at`, and returns its cells. */
static inline size_t trace(const struct bordered *b, uint32_t start, uint32_t at, ringmaze_cell *path)
{
    size_t count = 1;
    for (uint32_t back = at; back != start; back = b->from[back])
        count++;
    for (size_t i = count; i-- > 0; at = b->from[at])
        path[i] = cell_at(b, at);
    return count;
}

#endif

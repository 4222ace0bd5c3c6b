/*
 * A program's dialect, found by `ringmaze fit`. Fit again if its functions change.
 * Build with:  cc -include THIS_FILE PROGRAM.c -lringmaze
 */

/* The functions that the library replaces. All others stay in C. */
#define enqueue RINGMAZE_ENQUEUE
#define dequeue RINGMAZE_DEQUEUE
#define visit RINGMAZE_VISIT
#define print_maze RINGMAZE_PRINT_MAZE

/* The queue, of N slots. */
#define RINGMAZE_COUNTER queue_len
#define RINGMAZE_TAIL_STEP RINGMAZE_GROWING          /* queue[i++ % N] */
#define RINGMAZE_HEAD_STEP RINGMAZE_GROWING          /* queue[i++ % N] */
#define RINGMAZE_FULL_WHEN RINGMAZE_COUNT_IS_N
#define RINGMAZE_FULL_MESSAGE "full of queue, cannot enqueue!\n"
#define RINGMAZE_EMPTY_WHEN RINGMAZE_COUNT_IS_0
#define RINGMAZE_EMPTY_MESSAGE "empty queue, cannot dequeue!\n"

/* How the maze is printed. */
#define RINGMAZE_FRAME_END "**********\n"

#include "ringmaze_dialect.h"

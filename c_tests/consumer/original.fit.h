/* The original, described as a dialect. */
#define enqueue RINGMAZE_ENQUEUE
#define dequeue RINGMAZE_DEQUEUE
#define visit RINGMAZE_VISIT
#define print_maze RINGMAZE_PRINT_MAZE
#define RINGMAZE_COUNTER queue_len
#define RINGMAZE_HEAD_STEP RINGMAZE_GROWING
#define RINGMAZE_TAIL_STEP RINGMAZE_GROWING
#define RINGMAZE_FULL_WHEN RINGMAZE_COUNT_IS_N
#define RINGMAZE_FULL_MESSAGE "full of queue, cannot enqueue!\n"
#define RINGMAZE_EMPTY_WHEN RINGMAZE_COUNT_IS_0
#define RINGMAZE_EMPTY_MESSAGE "empty queue, cannot dequeue!\n"
#define RINGMAZE_FRAME_END "**********\n"
#include "ringmaze_dialect.h"

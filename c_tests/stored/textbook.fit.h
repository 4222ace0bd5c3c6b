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
#define RINGMAZE_TAIL_STEP RINGMAZE_LINEAR           /* queue[i++] */
#define RINGMAZE_HEAD_STEP RINGMAZE_LINEAR           /* queue[i++] */

/* What a visit stores. */
#define RINGMAZE_FIELD_3 RINGMAZE_BEFORE_HEAD        /* head - 1 */

/* How the maze is printed. */
#define RINGMAZE_CELL_GAP " "
#define RINGMAZE_ROW_END " \n"
#define RINGMAZE_FRAME_END "*********\n"

#include "ringmaze_dialect.h"

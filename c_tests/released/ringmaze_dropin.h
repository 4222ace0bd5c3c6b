/*
 * Runs an unedited program on the library's enqueue, dequeue, visit and print_maze (GCC, Clang):
 *
 *     cc -include ringmaze_dropin.h maze.c -lringmaze
 *
 * Give the flag to every file of the program. maze, queue, head, tail and queue_len must be
 * declared above the first mention of main. If they can't be, bind by hand: see ringmaze_bind.h.
 */
#ifndef RINGMAZE_DROPIN_H
#define RINGMAZE_DROPIN_H

#ifndef __GNUC__
#error "ringmaze_dropin.h needs GCC or Clang; with another compiler, use RINGMAZE_BIND()"
#endif

/* The program's warning flags and C dialect are not meant for what follows. */
#pragma GCC system_header

#include "ringmaze_bind.h"

#ifdef __cplusplus
extern "C" {
#endif
struct point;
RINGMAZE_YIELD_
#ifdef __cplusplus
}
#endif

/* Pulls in the library's four even if main escapes the macro below. They then say so. */
static int (*const ringmaze_pull_)(const ringmaze_binding *) __attribute__((__used__)) =
    ringmaze_bind;

/*
 * The globals are in view only from inside the program, so its first "TYPE main(...)" becomes a
 * declaration that takes up TYPE, a constructor that binds, and "TYPE main(...)" again. The macro
 * then removes itself: a definition after a prototype, or a call to main, is left alone.
 */
#pragma push_macro("main")
#define main(...) \
    ringmaze_main_type_(void); \
    _Pragma("pop_macro(\"main\")") \
    __attribute__((__constructor__(101))) static void ringmaze_bind_before_main_(void) \
    { \
        RINGMAZE_BIND(); \
    } \
    RINGMAZE_RENAME_(main(__VA_ARGS__)) \
    __typeof__(ringmaze_main_type_()) main(__VA_ARGS__)

/* The ringmaze command links a whole C program into itself, with main under another symbol. */
#ifdef RINGMAZE_HARNESS_
#pragma redefine_extname main ringmaze_harness_main
#define RINGMAZE_RENAME_(declarator) __typeof__(ringmaze_main_type_()) declarator;
#else
#define RINGMAZE_RENAME_(declarator)
#endif

#endif /* RINGMAZE_DROPIN_H */

/*
 * Runs an unedited program on the library's enqueue, dequeue, visit and print_maze (GCC, Clang):
 *
 *     cc -include ringmaze_dropin.h maze.c -lringmaze
 *
 * Give the flag to every file of the program. maze, queue, head, tail and queue_len must be
 * declared above main. If they can't be, bind by hand: see ringmaze_bind.h. For a program that
 * differs from the original, `ringmaze fit` writes a header to use in place of this one.
 */
#if !defined(RINGMAZE_DROPIN_H) && !defined(__ASSEMBLER__)
#define RINGMAZE_DROPIN_H

#if !defined(__GNUC__) && !defined(__clang__)
#error "ringmaze_dropin.h needs GCC or Clang; with another compiler, use RINGMAZE_BIND()"
#endif

/* The program's warning flags and C dialect are not meant for what follows. */
#pragma GCC system_header

/* The program's own prototypes repeat the declarations below, through no fault of theirs. */
#pragma GCC diagnostic ignored "-Wredundant-decls"

#include "ringmaze_bind.h"

/* ringmaze_dialect.h declares its own functions. */
#ifndef RINGMAZE_DIALECT_H
#ifdef __cplusplus
extern "C" {
#endif
struct point;
RINGMAZE_YIELD_ /* A function has another type? Try: ringmaze fit */
#ifdef __cplusplus
}
#endif
#endif

/* Pulls in the library's functions even if main escapes the macro below. They then say so. */
static int (*const ringmaze_pull_)(const ringmaze_binding *) __attribute__((__used__)) =
    ringmaze_bind;

/* The priority binds before the program's own constructors run. GCC on macOS has no priorities. */
#if defined(__APPLE__) && !defined(__clang__)
#define RINGMAZE_CONSTRUCTOR_ __attribute__((__constructor__))
#else
#define RINGMAZE_CONSTRUCTOR_ __attribute__((__constructor__(101)))
#endif

/* The ringmaze command links a whole C program into itself, with main under another symbol. */
#ifdef RINGMAZE_HARNESS_
#define RINGMAZE_QUOTE_(text) #text
#define RINGMAZE_SYMBOL_(prefix, name) RINGMAZE_QUOTE_(prefix) name
#define RINGMAZE_RENAME_(declarator) __typeof__(ringmaze_main_type_()) declarator \
    __asm__(RINGMAZE_SYMBOL_(__USER_LABEL_PREFIX__, "ringmaze_harness_main"));
#else
#define RINGMAZE_RENAME_(declarator)
#endif

/*
 * The globals are in view only from inside the program, so its "TYPE main(...)" becomes a
 * declaration that takes up TYPE, a constructor that binds, and "TYPE main(...)" again. The macro
 * then removes itself: a definition after a prototype, or a call to main, is left alone.
 */
#pragma push_macro("main")
#define main(...) RINGMAZE_MAIN_(__VA_ARGS__)
#define RINGMAZE_MAIN_ RINGMAZE_BIND_THEN_MAIN_
#define RINGMAZE_BIND_THEN_MAIN_(...) \
    ringmaze_main_type_(void); \
    _Pragma("pop_macro(\"main\")") \
    RINGMAZE_CONSTRUCTOR_ static void ringmaze_bind_before_main_(void) \
    { \
        RINGMAZE_BIND(); /* A global is missing? Try: ringmaze fit */ \
    } \
    RINGMAZE_RENAME_(main(__VA_ARGS__)) \
    __typeof__(ringmaze_main_type_()) main(__VA_ARGS__)

/*
 * Start-up code also declares and calls main, and has no globals to bind. So the macro above is
 * put aside until RINGMAZE_WAKE_ brings it back, once, at the file's first `maze` or `queue`.
 * Neither can be watched for if it is a macro already.
 */
#define RINGMAZE_WAKE_

#if !defined(maze) && !defined(queue)
/* Pushes again because a macro that uses its argument twice would pop twice. */
#define RINGMAZE_RESTORE_(name) RINGMAZE_PRAGMA_(pop_macro(name)) RINGMAZE_PRAGMA_(push_macro(name))
#define RINGMAZE_PRAGMA_(words) _Pragma(#words)

#pragma push_macro("RINGMAZE_MAIN_")
#undef RINGMAZE_MAIN_
#define RINGMAZE_MAIN_ main

#pragma push_macro("RINGMAZE_WAKE_")
#undef RINGMAZE_WAKE_
#define RINGMAZE_WAKE_ RINGMAZE_RESTORE_("RINGMAZE_WAKE_") RINGMAZE_RESTORE_("RINGMAZE_MAIN_")

#pragma push_macro("maze")
#define maze RINGMAZE_WAKE_ RINGMAZE_RESTORE_("maze") maze
#pragma push_macro("queue")
#define queue RINGMAZE_WAKE_ RINGMAZE_RESTORE_("queue") queue
#endif

#endif /* RINGMAZE_DROPIN_H */

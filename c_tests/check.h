/* An assertion that NDEBUG cannot turn off. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "line %d: failed: %s\n", __LINE__, #condition), exit(1)))

#endif

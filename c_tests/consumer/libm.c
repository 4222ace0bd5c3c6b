/* The archive has no sqrt or fmod to shadow the C library's, which set errno. Rust's do not. */
#include <errno.h>
#include <math.h>
#include <ringmaze.h>
#include <stdio.h>

int main(void)
{
    volatile double negative = -1, zero = 0;
    errno = 0;
    if (!isnan(sqrt(negative)) || (math_errhandling & MATH_ERRNO && errno != EDOM))
        return 1;
    errno = 0;
    if (!isnan(fmod(negative, zero)) || (math_errhandling & MATH_ERRNO && errno != EDOM))
        return 2;
    return ringmaze_version() == NULL || puts("ok") < 0;
}

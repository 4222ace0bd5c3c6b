/* Records the branches and comparisons of a program, for driver.c. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { MAX_SITES = 1 << 14, MAX_CONSTANTS = 256 };

static struct {
    /* Off while the program's constructors run. */
    int is_on;
    /* The branches taken and the comparisons met with equal sides, as a hash set of addresses. */
    uintptr_t sites[MAX_SITES];
    int site_count;
    /* A hash of this experiment's branches, and of how far apart each comparison's sides were. */
    uint32_t trail;
    int constants[MAX_CONSTANTS], constant_count;
} seen;

static void follow(uint64_t mark)
{
    seen.trail = (uint32_t)((seen.trail + mark) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static void reach(void *site)
{
    size_t at = (uintptr_t)site % MAX_SITES;
    /* As a distance, which is the same wherever the program is loaded. */
    follow((uintptr_t)site - (uintptr_t)&seen);
    if (!seen.is_on || seen.site_count == MAX_SITES - 1)
        return;
    while (seen.sites[at] && seen.sites[at] != (uintptr_t)site)
        at = (at + 1) % MAX_SITES;
    seen.site_count += !seen.sites[at];
    seen.sites[at] = (uintptr_t)site;
}

static void remember(int constant)
{
    int i;
    for (i = 0; i < seen.constant_count; i++)
        if (seen.constants[i] == constant)
            return;
    if (seen.is_on && seen.constant_count < MAX_CONSTANTS)
        seen.constants[seen.constant_count++] = constant;
}

/* The callbacks of -fsanitize-coverage=trace-pc,trace-cmp. */
void __sanitizer_cov_trace_pc(void) { reach(__builtin_return_address(0)); }

#define COMPARISON(name, type, is_constant) \
    void __sanitizer_cov_trace_##name(type a, type b) \
    { \
        const type gap = a - b; \
        uint64_t bits = 0; \
        memcpy(&bits, &gap, sizeof gap); \
        follow(bits); \
        if (is_constant) \
            remember((int)a); \
        if (a == b) \
            reach(__builtin_return_address(0)); \
    }
#define COMPARISONS(bytes, type) \
    COMPARISON(cmp##bytes, type, 0) COMPARISON(const_cmp##bytes, type, 1)
COMPARISONS(1, uint8_t)
COMPARISONS(2, uint16_t)
COMPARISONS(4, uint32_t)
COMPARISONS(8, uint64_t)
COMPARISON(cmpf, float, 0)
COMPARISON(cmpd, double, 0)

/* cases holds their number, their width, and then their values. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases)
{
    uint64_t i;
    follow(value);
    for (i = 0; i < cases[0]; i++)
        remember((int)cases[2 + i]);
    reach(__builtin_return_address(0));
}

/* Each kind of bad input gets its own status, and leaves the handle usable. That includes NULL in
   every pointer argument. */
#include "check.h"
#include "ringmaze.h"
#include <string.h>

static uint64_t memory[RINGMAZE_MEMORY_SIZE(2, 3) / 8];
static const int ints[] = {0, 1, 0, 0, 0, 0};
static const uint8_t bytes[6];
static const ringmaze_cell start = {0, 0}, goal = {0, 2}, below = {2, 0}, beside = {0, 3};
static ringmaze *m;

static void check_usable(void)
{
    size_t count;
    CHECK(ringmaze_path(m, start, goal, NULL, 0, &count) == RINGMAZE_OK && count == 5);
}

#define REFUSED(why, call) (CHECK(ringmaze_##call == RINGMAZE_ERROR_##why), check_usable())

static void making(void)
{
    static uint64_t spare[sizeof memory / 8 + 1];
    struct padded { char byte; uint64_t word; }; /* Its word is at 8, or at 4 on 32-bit x86. */
    ringmaze *out = m;
    REFUSED(NULL, new(2, 3, NULL));
    REFUSED(EMPTY, new(0, 3, &out));
    CHECK(out == NULL);
    REFUSED(EMPTY, new(2, 0, &out));
    REFUSED(TOO_LARGE, new(UINT32_MAX, UINT32_MAX, &out));
    REFUSED(TOO_LARGE, new(1, RINGMAZE_MAX_SIDE + 1, &out));
    REFUSED(TOO_LARGE, new(65536, 65536, &out));
    CHECK(ringmaze_memory_size(0, 1) == 0 && ringmaze_memory_size(65536, 65536) == 0);
    REFUSED(NULL, init(NULL, sizeof memory, 2, 3, &out));
    REFUSED(NULL, init(spare, sizeof memory, 2, 3, NULL));
    REFUSED(MISALIGNED, init((char *)spare + offsetof(struct padded, word) / 2, sizeof memory, 2, 3, &out));
    REFUSED(BUFFER, init(spare, sizeof memory - 1, 2, 3, &out));
    REFUSED(EMPTY, init(spare, sizeof memory, 0, 0, &out));
    ringmaze_free(NULL);
    ringmaze_free(m);
}

static void loading(void)
{
    REFUSED(NULL, load_ints(NULL, ints, 3));
    REFUSED(NULL, load_ints(m, NULL, 3));
    REFUSED(NULL, load_bytes(NULL, bytes, 3));
    REFUSED(NULL, load_bytes(m, NULL, 3));
    REFUSED(STRIDE, load_ints(m, ints, 2));
    REFUSED(STRIDE, load_ints(m, ints, SIZE_MAX / 4));
    REFUSED(STRIDE, load_bytes(m, bytes, 0));
    REFUSED(STRIDE, load_bytes(m, bytes, SIZE_MAX));
    REFUSED(NULL, set_wall(NULL, start, 1));
    REFUSED(OUTSIDE, set_wall(m, beside, 0));
}

static void searching(void)
{
    ringmaze_cell path[5] = {{7, 7}};
    uint32_t steps[6] = {7};
    size_t count;
    REFUSED(NULL, reachable(NULL, start, goal));
    REFUSED(OUTSIDE, reachable(m, below, goal));
    REFUSED(OUTSIDE, reachable(m, start, beside));
    REFUSED(NULL, path(NULL, start, goal, path, 5, &count));
    REFUSED(NULL, path(m, start, goal, NULL, 5, &count));
    REFUSED(NULL, path(m, start, goal, path, 5, NULL));
    REFUSED(OUTSIDE, path(m, start, below, path, 5, &count));
    REFUSED(BUFFER, path(m, start, goal, path, 0, &count));
    REFUSED(BUFFER, path(m, start, goal, path, 4, &count));
    CHECK(count == 5 && path[0].row == 7);
    REFUSED(NULL, distances(NULL, &start, 1, 9, steps, 6));
    REFUSED(NULL, distances(m, NULL, 1, 9, steps, 6));
    REFUSED(NULL, distances(m, &start, 1, 9, NULL, 6));
    REFUSED(OUTSIDE, distances(m, &below, 1, 9, steps, 6));
    REFUSED(BUFFER, distances(m, &start, 1, 9, steps, 5));
    CHECK(steps[0] == 7);
    CHECK(ringmaze_distances(m, NULL, 0, 9, steps, 6) == 0 && steps[0] == RINGMAZE_UNREACHED);
}

static void sizing(void)
{
    ringmaze_cell queue[6];
    uint32_t widths[5];
    ringmaze_sizing out;
    REFUSED(NULL, size_queue(NULL, start, &goal, "DURL", queue, 6, widths, 5, &out));
    REFUSED(NULL, size_queue(m, start, &goal, "DURL", NULL, 6, widths, 5, &out));
    REFUSED(NULL, size_queue(m, start, &goal, "DURL", queue, 6, NULL, 5, &out));
    REFUSED(NULL, size_queue(m, start, &goal, "DURL", queue, 6, widths, 5, NULL));
    REFUSED(OUTSIDE, size_queue(m, below, &goal, "DURL", queue, 6, widths, 5, &out));
    REFUSED(OUTSIDE, size_queue(m, start, &beside, "DURL", queue, 6, widths, 5, &out));
    REFUSED(ORDER, size_queue(m, start, &goal, "", queue, 6, widths, 5, &out));
    REFUSED(ORDER, size_queue(m, start, &goal, "DDRL", queue, 6, widths, 5, &out));
    REFUSED(ORDER, size_queue(m, start, &goal, "DURLD", queue, 6, widths, 5, &out));
    REFUSED(BUFFER, size_queue(m, start, &goal, "DURL", queue, 0, widths, 5, &out));
    CHECK(out.peak == 0);
    REFUSED(BUFFER, size_queue(m, start, &goal, "DURL", queue, 6, widths, 4, &out));
    CHECK(out.peak == 1 && out.layer_count == 5);
}

int main(void)
{
    CHECK(ringmaze_init(memory, sizeof memory, 2, 3, &m) == 0 && ringmaze_load_ints(m, ints, 3) == 0);
    making();
    loading();
    searching();
    sizing();
    /* The last one is the message for an unknown status. */
    for (int a = RINGMAZE_NO_PATH; a >= RINGMAZE_ERROR_TOO_FAR; a--)
        for (int b = a - 1; b >= RINGMAZE_ERROR_TOO_FAR - 1; b--)
            CHECK(strcmp(ringmaze_status_message(a), ringmaze_status_message(b)) != 0);
    puts("ok");
    return 0;
}

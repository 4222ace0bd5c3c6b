/*
 * Sees what the program changes. In `regions`, the queue is followed by STATES small variables that
 * enqueue can touch, among which are its indices, and then by the program's arrays and structs.
 */

enum { FIRST_ARRAY = 1 + STATES, REGIONS = sizeof regions / sizeof *regions - 1 };

static char *copies[REGIONS];

static void copy(int from, int to)
{
    int i;
    for (i = from; i < to; i++) {
        if (!copies[i] && !(copies[i] = malloc(regions[i]->size)))
            _Exit(EXIT_FAILURE);
        memcpy(copies[i], regions[i]->start, regions[i]->size);
    }
}

static int has_changed(int i)
{
    return memcmp(copies[i], regions[i]->start, regions[i]->size) != 0;
}

/* Logs the first and the last byte that changed in each array, since the last time. */
static void note_changed_arrays(void)
{
    int i;
    for (i = FIRST_ARRAY; i < REGIONS; i++) {
        int first = 0, last = (int)regions[i]->size - 1;
        if (!has_changed(i))
            continue;
        while (copies[i][first] == regions[i]->start[first])
            first++;
        while (copies[i][last] == regions[i]->start[last])
            last--;
        note(CHANGED, i, first, last);
        copy(i, i + 1);
    }
}

/* Looks on both sides of the last slot found, which is nearly always next to the one wanted. */
static int is_in_queue(point p)
{
    static long last;
    long i;
    for (i = 0; i <= SLOTS; i++) {
        const long slot = (last + (i % 2 ? SLOTS - i / 2 - 1 : i / 2)) % SLOTS;
        if (same_cell(QUEUE[slot], p)) {
            last = slot;
            return 1;
        }
    }
    return 0;
}

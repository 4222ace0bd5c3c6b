/* Uses the search API, and has the drop-in's names for its own purposes. Valid C89 and C++. */
#include <ringmaze.h>
#include <stdio.h>

int head = 1;
double queue = 2;
int enqueue(void) { return head; }
int visit(int number) { return number + enqueue(); }

int main(void)
{
    const ringmaze_cell start = {0, 0}, goal = {2, 3};
    size_t count;
    ringmaze *m;
    if (ringmaze_new(3, 4, &m) != RINGMAZE_OK || ringmaze_path(m, start, goal, NULL, 0, &count) != 0)
        return 1;
    ringmaze_free(m);
    printf("%d %s %s %d.%d.%d\n", visit((int)count), ringmaze_version(), RINGMAZE_VERSION,
           RINGMAZE_VERSION_MAJOR, RINGMAZE_VERSION_MINOR, RINGMAZE_VERSION_PATCH);
    return 0;
}

/* Runs the command in its arguments, and prints its exit status, the most memory that it held, in
   KiB (Linux), and the seconds of processor time that it and its children took. */
#include "check.h"
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    struct rusage usage;
    int status;
    CHECK(argc > 1);
    if (fork() == 0)
        CHECK(freopen("/dev/null", "w", stdout) && execv(argv[1], argv + 1) == 0);
    CHECK(wait(&status) > 0 && WIFEXITED(status) && getrusage(RUSAGE_CHILDREN, &usage) == 0);
    printf("%d %ld %f", WEXITSTATUS(status), usage.ru_maxrss,
           seconds(usage.ru_utime) + seconds(usage.ru_stime));
    return 0;
}

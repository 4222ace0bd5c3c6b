/* Runs the command in its arguments, and prints the most memory that it held, in KiB (Linux). */
#include "check.h"
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct rusage usage;
    int status;
    CHECK(argc > 1);
    if (fork() == 0)
        CHECK(freopen("/dev/null", "w", stdout) && execv(argv[1], argv + 1) == 0);
    CHECK(wait(&status) > 0 && status == 0 && getrusage(RUSAGE_CHILDREN, &usage) == 0);
    printf("%ld", usage.ru_maxrss);
    return 0;
}

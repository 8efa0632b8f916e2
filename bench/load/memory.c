#include "load/memory.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
enum { RSS_UNIT = 1 };
#else
enum { RSS_UNIT = 1024 };
#endif

static size_t peak_so_far(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * RSS_UNIT;
}

size_t peak_memory_of(const candidate *loader)
{
    int ends[2];
    if (pipe(ends) != 0) bench_stop("measuring memory", "no pipe");
    const pid_t child = fork();
    size_t rise = 0;
    if (child == 0) {
        const size_t before = peak_so_far();
        loader->run(loader->context);
        rise = peak_so_far() - before;
        _exit(write(ends[1], &rise, sizeof rise) != sizeof rise);
    }
    close(ends[1]);
    if (child < 0 || read(ends[0], &rise, sizeof rise) != sizeof rise)
        bench_stop("measuring memory", "the load died");
    close(ends[0]);
    waitpid(child, NULL, 0);
    return rise;
}

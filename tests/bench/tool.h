/* What the benchmark's small programs share. They exit at the first failure. */
#ifndef TESTS_BENCH_TOOL_H
#define TESTS_BENCH_TOOL_H

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>

static inline double tool_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void *tool_need(void *memory)
{
    if (!memory)
        errx(1, "out of memory");
    return memory;
}

static inline int tool_compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Leaves `times` sorted. */
static inline double tool_median(double *times, size_t count)
{
    qsort(times, count, sizeof *times, tool_compare_times);
    return times[count / 2];
}

static inline struct sockaddr_un tool_address(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        errx(1, "%s is too long for a socket", path);
    memcpy(address.sun_path, path, strlen(path) + 1);
    return address;
}

#endif

#include "daemon/config/capacity.h"

#include "common/base/file.h"
#include "common/protocol/wire.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#define FILE_BYTES_MAX (64 * KIB)

/* The word at `place` in a cgroup's file, or 0 if that is no number, as "max" and "-1" are not. */
static uint64_t read_number(const char *directory, const char *name, size_t place)
{
    char *path = format_string("%s/%s", directory, name);
    struct buffer contents = {0};
    struct error ignored;
    uint64_t number = 0;
    if (file_read(path, FILE_BYTES_MAX, &contents, &ignored)) {
        struct span rest = buffer_span(&contents);
        struct span line = span_cut(&rest, '\n');
        while (place--)
            span_cut(&line, ' ');
        if (!span_to_number(span_cut(&line, ' '), &number))
            number = 0;
    }
    buffer_free(&contents);
    free(path);
    return number;
}

static void limit_memory(struct capacity *capacity, uint64_t bytes)
{
    if (bytes && bytes < capacity->memory)
        capacity->memory = bytes;
}

static void limit_processors(struct capacity *capacity, uint64_t quota, uint64_t period)
{
    if (quota && period && (quota - 1) / period < capacity->processors)
        capacity->processors = (uint32_t)((quota - 1) / period + 1);
}

/* `controller` is empty for the unified hierarchy, and else names one of version 1. */
static void read_group(struct capacity *capacity, const char *directory, struct span controller)
{
    if (controller.size == 0) {
        limit_memory(capacity, read_number(directory, "memory.max", 0));
        limit_memory(capacity, read_number(directory, "memory.high", 0));
        limit_processors(capacity, read_number(directory, "cpu.max", 0),
                         read_number(directory, "cpu.max", 1));
    } else if (span_is(controller, "memory")) {
        limit_memory(capacity, read_number(directory, "memory.limit_in_bytes", 0));
    } else {
        limit_processors(capacity, read_number(directory, "cpu.cfs_quota_us", 0),
                         read_number(directory, "cpu.cfs_period_us", 0));
    }
}

/* The limits of a group's ancestors bind it too. In a container, only the topmost may be there. */
static void read_ancestry(struct capacity *capacity, const char *root, struct span controller,
                          struct span group)
{
    char *directory = format_string("%s/sys/fs/cgroup/%.*s%.*s", root, WHOLE(controller),
                                    WHOLE(span_is(group, "/") ? span_of("") : group));
    const char *top = directory + strlen(root) + strlen("/sys/fs/cgroup/") + controller.size;
    for (char *end = strchr(directory, '\0'); end >= top; end = strrchr(directory, '/')) {
        *end = '\0';
        read_group(capacity, directory, controller);
    }
    free(directory);
}

static void read_cgroups(struct capacity *capacity, const char *root)
{
    char *path = format_string("%s/proc/self/cgroup", root);
    struct buffer contents = {0};
    struct error ignored;
    if (!file_read(path, FILE_BYTES_MAX, &contents, &ignored))
        contents.size = 0;
    for (struct span lines = buffer_span(&contents); lines.size;) {
        struct span group = span_cut(&lines, '\n'); /* NUMBER:CONTROLLERS:GROUP */
        span_cut(&group, ':');
        struct span controllers = span_cut(&group, ':');
        if (!span_starts(group, "/"))
            continue;
        if (controllers.size == 0)
            read_ancestry(capacity, root, controllers, group);
        for (struct span controller; wire_next_item(&controllers, &controller);)
            if (span_is(controller, "memory") || span_is(controller, "cpu"))
                read_ancestry(capacity, root, controller, group);
    }
    buffer_free(&contents);
    free(path);
}

/* In a container, /proc may show less than the machine has. In systemd's sandbox, it is hidden. */
static void read_physical_memory(struct capacity *capacity, const char *root)
{
    char *path = format_string("%s/proc/meminfo", root);
    struct buffer contents = {0};
    struct error ignored;
    const char label[] = "MemTotal:";
    if (file_read(path, FILE_BYTES_MAX, &contents, &ignored) &&
        span_starts(buffer_span(&contents), label))
        limit_memory(capacity, strtoull(buffer_string(&contents) + strlen(label), NULL, 10) * KIB);
    struct sysinfo machine;
    if (!root[0] && sysinfo(&machine) == 0)
        limit_memory(capacity, (uint64_t)machine.totalram * machine.mem_unit);
    buffer_free(&contents);
    free(path);
}

struct capacity capacity_read(const char *root)
{
    struct capacity capacity = {.processors = 1, .address_space = UINT64_MAX};
    cpu_set_t processors;
    struct rlimit limit;
    if (sched_getaffinity(0, sizeof processors, &processors) == 0)
        capacity.processors = (uint32_t)CPU_COUNT(&processors);
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        capacity.address_space = limit.rlim_cur;
    capacity.memory = capacity.address_space;
    read_physical_memory(&capacity, root);
    read_cgroups(&capacity, root);
    return capacity;
}

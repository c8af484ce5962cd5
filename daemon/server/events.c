#include "daemon/server/events.h"

#include <stdlib.h>

static void *allocate_bytes(size_t size)
{
    return reallocate(NULL, size, 1);
}

static void *reallocate_bytes(void *memory, size_t size)
{
    return reallocate(memory, size, 1);
}

struct event_base *events_start(void)
{
    event_set_mem_functions(allocate_bytes, reallocate_bytes, free);
    return event_base_new();
}

struct event *events_new(struct event_base *base, int fd, short what, event_callback_fn callback,
                         void *argument)
{
    struct event *event = event_new(base, fd, what, callback, argument);
    assert(event);
    return event;
}

void events_set_timer(struct event *timer, uint64_t nanoseconds)
{
    event_add(timer, &(struct timeval){(time_t)(nanoseconds / SECOND),
                                       (suseconds_t)(nanoseconds % SECOND / MICROSECOND)});
}

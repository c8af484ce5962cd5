#include "daemon/server/events.h"

#include <stdlib.h>

struct event *events_new(struct event_base *base, int fd, short what, event_callback_fn callback,
                         void *argument)
{
    struct event *event = event_new(base, fd, what, callback, argument);
    if (!event)
        abort(); /* out of memory */
    return event;
}

void events_set_timer(struct event *timer, uint64_t nanoseconds)
{
    event_add(timer, &(struct timeval){(time_t)(nanoseconds / SECOND),
                                       (suseconds_t)(nanoseconds % SECOND / MICROSECOND)});
}

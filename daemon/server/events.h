/* Conveniences on top of libevent. */
#pragma once

#include "common/base/base.h"

#include <event2/event.h>

/* Makes libevent allocate as the daemon does, and returns a new base, or NULL. */
struct event_base *events_start(void);

/* Never fails. */
struct event *events_new(struct event_base *base, int fd, short what, event_callback_fn callback,
                         void *argument);

void events_set_timer(struct event *timer, uint64_t nanoseconds);

/* Two conveniences on top of libevent. */
#pragma once

#include "common/base/base.h"

#include <event2/event.h>

/* Never fails. */
struct event *events_new(struct event_base *base, int fd, short what, event_callback_fn callback,
                         void *argument);

void events_set_timer(struct event *timer, uint64_t nanoseconds);

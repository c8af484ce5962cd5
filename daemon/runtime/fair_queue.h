/* A queue in which users take turns, and so do the connections of each user.
 *
 * The next item is that of the user who has the fewest in service, and among equals of the one who
 * was served longest ago. The caller provides the lock. */
#pragma once

#include "common/base/base.h"

#include <stdatomic.h>
#include <sys/queue.h>

struct fair_item {
    STAILQ_ENTRY(fair_item) link;
};

/* One connection's items. Start from {.user = ...}. */
struct fair_flow {
    struct fair_user *user;
    TAILQ_ENTRY(fair_flow) link;
    STAILQ_HEAD(, fair_item) items;
};

/* One user's flows that have items. Start from a zeroed one. */
struct fair_user {
    LIST_ENTRY(fair_user) link;
    TAILQ_HEAD(, fair_flow) flows;
    size_t in_service;
    uint64_t last_served;
};

/* Start from a zeroed one. */
struct fair_queue {
    LIST_HEAD(, fair_user) users; /* those with items that wait or are in service */
    size_t in_service;
    uint64_t served;
    atomic_size_t waiting, user_count; /* these may be read without the lock */
};

void fair_queue_push(struct fair_queue *queue, struct fair_flow *flow, struct fair_item *item);

/* The flow whose item is next, or NULL if none waits. */
struct fair_flow *fair_queue_next(const struct fair_queue *queue);

/* Puts a flow's first item in service, and sends the flow to the back. Returns NULL if it has none.
 */
struct fair_item *fair_queue_pop(struct fair_queue *queue, struct fair_flow *flow);

/* Ends the service of one of the flow's items. */
void fair_queue_finish(struct fair_queue *queue, struct fair_flow *flow);

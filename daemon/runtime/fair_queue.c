#include "daemon/runtime/fair_queue.h"

static bool is_absent(const struct fair_user *user)
{
    return TAILQ_EMPTY(&user->flows) && user->in_service == 0;
}

void fair_queue_push(struct fair_queue *queue, struct fair_flow *flow, struct fair_item *item)
{
    struct fair_user *user = flow->user;
    if (is_absent(user)) {
        TAILQ_INIT(&user->flows);
        LIST_INSERT_HEAD(&queue->users, user, link);
        queue->user_count++;
    }
    if (STAILQ_EMPTY(&flow->items)) {
        STAILQ_INIT(&flow->items);
        TAILQ_INSERT_TAIL(&user->flows, flow, link);
    }
    STAILQ_INSERT_TAIL(&flow->items, item, link);
    queue->waiting++;
}

static bool goes_before(const struct fair_user *a, const struct fair_user *b)
{
    return a->in_service != b->in_service ? a->in_service < b->in_service
                                          : a->last_served <= b->last_served;
}

struct fair_flow *fair_queue_next(const struct fair_queue *queue)
{
    struct fair_user *next = NULL;
    struct fair_user *user = NULL;
    LIST_FOREACH (user, &queue->users, link)
        if (!TAILQ_EMPTY(&user->flows) && (!next || goes_before(user, next)))
            next = user;
    return next ? TAILQ_FIRST(&next->flows) : NULL;
}

struct fair_item *fair_queue_pop(struct fair_queue *queue, struct fair_flow *flow)
{
    struct fair_user *user = flow->user;
    struct fair_item *item = STAILQ_FIRST(&flow->items);
    if (!item)
        return NULL;
    STAILQ_REMOVE_HEAD(&flow->items, link);
    TAILQ_REMOVE(&user->flows, flow, link);
    if (!STAILQ_EMPTY(&flow->items))
        TAILQ_INSERT_TAIL(&user->flows, flow, link);
    user->last_served = ++queue->served;
    user->in_service++;
    queue->in_service++;
    queue->waiting--;
    return item;
}

void fair_queue_finish(struct fair_queue *queue, struct fair_flow *flow)
{
    struct fair_user *user = flow->user;
    assert(user->in_service > 0);
    user->in_service--;
    queue->in_service--;
    if (is_absent(user)) {
        LIST_REMOVE(user, link);
        queue->user_count--;
    }
}

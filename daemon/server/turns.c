#include "daemon/server/turns.h"

/* Longer turns keep the caches warm, and shorter ones keep another user's wait short. */
#define TURN_OF_ONE_USER (20 * MILLISECOND)
#define TURN_AMONG_USERS (4 * MILLISECOND)

void turns_init(struct turns *turns, size_t at_once)
{
    *turns = (struct turns){.at_once = at_once};
    pthread_mutex_init(&turns->lock, NULL);
}

/* Returns false if the flow has no thread waiting. */
static bool grant(struct turns *turns, struct fair_flow *flow)
{
    struct turn *turn = (struct turn *)fair_queue_pop(&turns->queue, flow);
    if (!turn)
        return false;
    turn->is_granted = true;
    pthread_cond_signal(&turn->is_due);
    return true;
}

static void grant_free_turns(struct turns *turns)
{
    while (turns->queue.in_service < turns->at_once && turns->queue.waiting)
        grant(turns, fair_queue_next(&turns->queue));
}

/* The lock is held. */
static void wait_for_turn(struct turns *turns, struct turn *turn)
{
    turn->is_granted = false;
    fair_queue_push(&turns->queue, turn->flow, &turn->item);
    while (*turn->cancelled && grant(turns, turn->flow))
        continue;
    grant_free_turns(turns);
    while (!turn->is_granted)
        pthread_cond_wait(&turn->is_due, &turns->lock);
    turn->began = clock_now();
}

void turns_take(struct turns *turns, struct turn *turn)
{
    pthread_mutex_lock(&turns->lock);
    wait_for_turn(turns, turn);
    pthread_mutex_unlock(&turns->lock);
}

bool turns_try(struct turns *turns, struct turn *turn)
{
    pthread_mutex_lock(&turns->lock);
    const bool is_free = turns->queue.in_service < turns->at_once;
    if (is_free)
        wait_for_turn(turns, turn);
    pthread_mutex_unlock(&turns->lock);
    return is_free;
}

void turns_yield(struct turns *turns, struct turn *turn)
{
    if (!turns->queue.waiting ||
        clock_now() - turn->began <
            (turns->queue.user_count > 1 ? TURN_AMONG_USERS : TURN_OF_ONE_USER))
        return;
    pthread_mutex_lock(&turns->lock);
    fair_queue_finish(&turns->queue, turn->flow);
    wait_for_turn(turns, turn);
    pthread_mutex_unlock(&turns->lock);
}

void turns_end(struct turns *turns, struct turn *turn)
{
    pthread_mutex_lock(&turns->lock);
    fair_queue_finish(&turns->queue, turn->flow);
    grant_free_turns(turns);
    pthread_mutex_unlock(&turns->lock);
}

void turns_hasten(struct turns *turns, struct fair_flow *flow)
{
    pthread_mutex_lock(&turns->lock);
    while (grant(turns, flow))
        continue;
    pthread_mutex_unlock(&turns->lock);
}

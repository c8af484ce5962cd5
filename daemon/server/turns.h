/* Lets a fixed number of threads work at once. Long requests take turns by this, user by user, so
 * that none has to wait for another to end. Any thread may call these. */
#pragma once

#include "daemon/runtime/fair_queue.h"

#include <pthread.h>

struct turns {
    pthread_mutex_t lock;
    struct fair_queue queue;
    size_t at_once;
};

/* One thread's place. Zero it and initialize `is_due`. The thread sets the last two fields before
 * each turn. */
struct turn {
    struct fair_item item; /* first, so that the turn can be found from it */
    pthread_cond_t is_due;
    bool is_granted;
    uint64_t began;
    struct fair_flow *flow;       /* on whose behalf it works */
    const atomic_bool *cancelled; /* such work never waits, so that it ends soon */
};

void turns_init(struct turns *turns, size_t at_once);

/* Waits for a turn. */
void turns_take(struct turns *turns, struct turn *turn);

/* Takes one only if that needs no wait. */
bool turns_try(struct turns *turns, struct turn *turn);

/* If the turn is over and others are waiting, lets them go first. */
void turns_yield(struct turns *turns, struct turn *turn);

void turns_end(struct turns *turns, struct turn *turn);

/* Wakes the waiting threads of a flow that has been cancelled. */
void turns_hasten(struct turns *turns, struct fair_flow *flow);

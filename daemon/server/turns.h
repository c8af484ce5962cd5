/* Lets a fixed number of threads work at once, and the others in the order in which they asked.
 * Long requests take turns by this, so that none has to wait for another to end. */
#pragma once

#include "common/base.h"

#include <pthread.h>
#include <stdatomic.h>

struct turns {
    pthread_mutex_t lock;
    pthread_cond_t one_ended;
    atomic_size_t asked, allowed; /* turns are numbered; those below `allowed` may start */
};

void turns_init(struct turns *turns, size_t at_once);

/* Waits for a turn. */
void turns_take(struct turns *turns);

/* Takes one only if that needs no wait. */
bool turns_try(struct turns *turns);

void turns_end(struct turns *turns);

static inline bool turns_are_awaited(const struct turns *turns)
{
    return atomic_load(&turns->asked) > atomic_load(&turns->allowed);
}

#include "daemon/server/fair_semaphore.h"

void fair_semaphore_init(struct fair_semaphore *turns, size_t at_once)
{
    *turns = (struct fair_semaphore){.allowed = at_once};
    pthread_mutex_init(&turns->lock, NULL);
    pthread_cond_init(&turns->one_ended, NULL);
}

void fair_semaphore_acquire(struct fair_semaphore *turns)
{
    pthread_mutex_lock(&turns->lock);
    for (size_t number = turns->asked++; number >= turns->allowed;)
        pthread_cond_wait(&turns->one_ended, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

bool fair_semaphore_try(struct fair_semaphore *turns)
{
    pthread_mutex_lock(&turns->lock);
    bool is_free = turns->asked < turns->allowed;
    turns->asked += is_free;
    pthread_mutex_unlock(&turns->lock);
    return is_free;
}

void fair_semaphore_release(struct fair_semaphore *turns)
{
    pthread_mutex_lock(&turns->lock);
    turns->allowed++;
    pthread_cond_broadcast(&turns->one_ended);
    pthread_mutex_unlock(&turns->lock);
}

#include "common/base/reserve.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define SMALL_WORK ((size_t)1 << 20) /* the first reserve covers it */

enum { TRIES_MAX = 10000 }; /* a millisecond apart */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct reserve first;
static atomic_bool is_spent;

/* Free memory in the heap will do too, since the heap may never be able to give it back. */
static bool map(struct reserve *reserve)
{
    assert(reserve->size > 0);
    void *mapping = mmap(NULL, reserve->size, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    reserve->is_in_heap = mapping == MAP_FAILED;
    reserve->mapping = reserve->is_in_heap ? malloc(reserve->size) : mapping;
    return reserve->mapping;
}

static void unmap(struct reserve *reserve)
{
    if (reserve->is_in_heap)
        free(reserve->mapping);
    else if (reserve->mapping)
        munmap(reserve->mapping, reserve->size);
    reserve->mapping = NULL;
}

static void spend_all(void)
{
    is_spent = true;
    for (struct reserve *reserve = &first; reserve; reserve = reserve->next)
        unmap(reserve);
}

void reserve_start(size_t size)
{
    assert(!first.size);
    for (first.size = size; first.size && !map(&first);)
        first.size /= 2;
}

bool reserve_open(struct reserve *reserve, size_t size)
{
    *reserve = (struct reserve){.size = first.size && size > SMALL_WORK ? size : 0};
    if (!reserve->size)
        return true;
    pthread_mutex_lock(&lock);
    bool ok = map(reserve);
    if (ok) {
        reserve->next = first.next;
        first.next = reserve;
    }
    pthread_mutex_unlock(&lock);
    if (ok && !reserve_is_whole()) {
        reserve_close(reserve);
        return false;
    }
    return ok;
}

void reserve_close(struct reserve *reserve)
{
    if (!reserve->size)
        return;
    pthread_mutex_lock(&lock);
    struct reserve *before = &first;
    while (before->next != reserve)
        before = before->next;
    before->next = reserve->next;
    unmap(reserve);
    pthread_mutex_unlock(&lock);
}

bool reserve_is_whole(void)
{
    if (!is_spent)
        return true;
    pthread_mutex_lock(&lock);
    bool ok = true;
    for (struct reserve *reserve = &first; ok && reserve; reserve = reserve->next)
        ok = reserve->mapping || map(reserve);
    if (ok)
        is_spent = false;
    else
        spend_all();
    pthread_mutex_unlock(&lock);
    return ok;
}

bool reserve_spend(unsigned tries)
{
    if (!first.size || tries == TRIES_MAX)
        return false;
    if (tries)
        usleep(1000); /* other requests are failing by now, and freeing what they hold */
    pthread_mutex_lock(&lock);
    spend_all();
    pthread_mutex_unlock(&lock);
    return true;
}

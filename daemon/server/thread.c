#include "daemon/server/thread.h"

#include "common/base/base.h"
#include "common/base/reserve.h"

#include <errno.h>

/* Nothing recurses deeper than a word is long. The usual 8 MiB would only use up address space. */
#define STACK_BYTES MIB

int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    if (!reserve_is_whole())
        return ENOMEM;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

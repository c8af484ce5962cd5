/* Starts the daemon's threads. */
#pragma once

#include <pthread.h>

/* Like pthread_create, but with a small stack, and only if the system has memory to spare. */
int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

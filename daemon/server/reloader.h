/* Loads a new catalog on a thread of its own, and swaps it in on the loop's. */
#pragma once

#include "daemon/server/job.h"

#include <pthread.h>

struct server;

struct reloader {
    struct server *server;
    struct event *done;
    int wake_fd;
    pthread_t thread;
    bool is_loading, has_thread;
    /* A load that is under way may have read the files before they changed, so whoever asks during
     * one waits for the next. */
    bool is_asked_again;
    struct job *waiting, *waiting_for_next;
    struct catalog *loaded;
    struct error error;
};

bool reloader_init(struct reloader *reloader, struct server *server, struct error *error);

/* `job` is answered when the load ends. It is NULL for a signal. */
void reloader_ask(struct reloader *reloader, struct job *job);

/* No load may be under way. */
void reloader_free(struct reloader *reloader);

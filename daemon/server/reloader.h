/* Loads a new catalog on a thread of its own, and hands it over on the loop's. */
#pragma once

#include "daemon/server/job.h"

#include <pthread.h>

struct event_base;

/* Takes the new catalog, or else hears of the `failure`. `jobs` are those that asked, linked by
 * `queued`. */
typedef void reloader_callback(void *argument, struct catalog *loaded, const struct error *failure,
                               struct job *jobs);

struct reloader {
    const struct flags *flags;
    reloader_callback *on_loaded;
    void *argument;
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

bool reloader_init(struct reloader *reloader, struct event_base *base, const struct flags *flags,
                   reloader_callback *on_loaded, void *argument, struct error *error);

/* `job` is answered when the load ends. It is NULL for a signal. */
void reloader_ask(struct reloader *reloader, struct job *job);

/* No load may be under way. */
void reloader_free(struct reloader *reloader);

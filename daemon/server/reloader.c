#include "daemon/server/reloader.h"

#include "daemon/server/events.h"
#include "daemon/server/systemd.h"
#include "daemon/server/thread.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void *load(void *argument)
{
    struct reloader *reloader = argument;
    reloader->loaded = catalog_load(reloader->flags, true, &reloader->error);
    eventfd_write(reloader->wake_fd, 1);
    return NULL;
}

static void start_loading(struct reloader *reloader)
{
    reloader->waiting = reloader->waiting_for_next;
    reloader->waiting_for_next = NULL;
    reloader->is_asked_again = false;
    reloader->is_loading = true;
    systemd_notify("RELOADING=1\nSTATUS=Reloading");
    int failure = thread_start(&reloader->thread, load, reloader);
    reloader->has_thread = !failure;
    if (failure) {
        error_format(&reloader->error, ERROR_BUSY, "cannot start a thread: %s", strerror(failure));
        eventfd_write(reloader->wake_fd, 1);
    }
}

static void on_done(evutil_socket_t fd, short events, void *argument)
{
    (void)events;
    struct reloader *reloader = argument;

    eventfd_t count = 0;
    if (eventfd_read(fd, &count) != 0)
        return;
    if (reloader->has_thread)
        pthread_join(reloader->thread, NULL);
    reloader->has_thread = false;

    reloader->on_loaded(reloader->argument, reloader->loaded,
                        reloader->loaded ? NULL : &reloader->error, reloader->waiting);
    reloader->loaded = NULL;
    reloader->is_loading = false;
    if (reloader->is_asked_again)
        start_loading(reloader);
}

bool reloader_init(struct reloader *reloader, struct event_base *base, const struct flags *flags,
                   reloader_callback *on_loaded, void *argument, struct error *error)
{
    int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0)
        return FAIL(error, ERROR_BUSY, "cannot make an event descriptor: %s", strerror(errno));
    *reloader =
        (struct reloader){.flags = flags,
                          .on_loaded = on_loaded,
                          .argument = argument,
                          .wake_fd = fd,
                          .done = events_new(base, fd, EV_READ | EV_PERSIST, on_done, reloader)};
    event_add(reloader->done, NULL);
    return true;
}

void reloader_ask(struct reloader *reloader, struct job *job)
{
    if (job) {
        job->queued = reloader->waiting_for_next;
        reloader->waiting_for_next = job;
    }
    reloader->is_asked_again = true;
    if (!reloader->is_loading)
        start_loading(reloader);
}

void reloader_free(struct reloader *reloader)
{
    assert(!reloader->is_loading);
    if (!reloader->done)
        return;
    event_free(reloader->done);
    close(reloader->wake_fd);
}

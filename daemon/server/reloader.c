#include "daemon/server/reloader.h"

#include "daemon/log.h"
#include "daemon/server/state.h"
#include "daemon/supervisor.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void *load(void *argument)
{
    struct reloader *reloader = argument;
    reloader->loaded = catalog_load(reloader->server->flags, true, &reloader->error);
    eventfd_write(reloader->wake_fd, 1);
    return NULL;
}

static void start_loading(struct reloader *reloader)
{
    reloader->waiting = reloader->waiting_for_next;
    reloader->waiting_for_next = NULL;
    reloader->is_asked_again = false;
    reloader->is_loading = true;
    supervisor_notify("RELOADING=1\nSTATUS=Reloading");
    int failure = pthread_create(&reloader->thread, NULL, load, reloader);
    reloader->has_thread = !failure;
    if (failure) {
        error_format(&reloader->error, ERROR_BUSY, "cannot start a thread: %s", strerror(failure));
        eventfd_write(reloader->wake_fd, 1);
    }
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void swap_in(struct server *server, struct catalog *loaded)
{
    const struct config *old = &server->catalog->config;
    const struct config *new = &loaded->config;
    if (!same_text(old->socket, new->socket) || !same_text(old->socket_group, new->socket_group) ||
        old->socket_mode != new->socket_mode || old->workers != new->workers ||
        old->kernels != new->kernels)
        log_line(LEVEL_WARNING, "changes to the socket, workers and kernel wait for a restart");
    server_set_catalog(server, loaded);
    server->stats.reloads++;
    log_line(LEVEL_INFO, "reloaded");
}

static void on_done(evutil_socket_t fd, short events, void *argument)
{
    (void)events;
    struct reloader *reloader = argument;
    struct server *server = reloader->server;
    eventfd_t count = 0;
    if (eventfd_read(fd, &count) != 0)
        return;
    if (reloader->has_thread)
        pthread_join(reloader->thread, NULL);
    reloader->has_thread = false;

    const struct error *failure = reloader->loaded ? NULL : &reloader->error;
    if (failure) {
        server->stats.failed_reloads++;
        log_line(LEVEL_ERROR, "reload failed, so nothing has changed: %s", failure->message);
    } else {
        swap_in(server, reloader->loaded);
        reloader->loaded = NULL;
    }
    server_announce(server, failure);
    for (struct job *job; (job = reloader->waiting);) {
        reloader->waiting = job->queued;
        connection_finish_reload(job, failure);
    }
    reloader->is_loading = false;
    if (reloader->is_asked_again)
        start_loading(reloader);
}

bool reloader_init(struct reloader *reloader, struct server *server, struct error *error)
{
    int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0)
        return FAIL(error, ERROR_BUSY, "cannot make an event descriptor: %s", strerror(errno));
    *reloader = (struct reloader){
        .server = server,
        .wake_fd = fd,
        .done = server_new_event(server, fd, EV_READ | EV_PERSIST, on_done, reloader)};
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
    if (!reloader->server)
        return;
    event_free(reloader->done);
    close(reloader->wake_fd);
}

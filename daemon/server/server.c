#include "daemon/server/server.h"

#include "daemon/log.h"
#include "daemon/search/kernels.h"
#include "daemon/server/state.h"
#include "daemon/supervisor.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define CHECK_INTERVAL (50 * MILLISECOND)
#define LAST_WRITES SECOND

struct event *server_new_event(struct server *server, int fd, short events,
                               event_callback_fn callback, void *argument)
{
    struct event *event = event_new(server->base, fd, events, callback, argument);
    if (!event)
        abort(); /* out of memory */
    return event;
}

void server_set_timer(struct event *timer, uint64_t nanoseconds)
{
    event_add(timer, &(struct timeval){(time_t)(nanoseconds / SECOND),
                                       (suseconds_t)(nanoseconds % SECOND / MICROSECOND)});
}

void server_schedule_check(struct server *server)
{
    if (!evtimer_pending(server->check, NULL))
        server_set_timer(server->check, CHECK_INTERVAL);
}

void server_submit(struct server *server, struct job *job)
{
    server->submitted++;
    server_schedule_check(server);
    pool_submit(server->pool, job);
}

void server_set_catalog(struct server *server, struct catalog *catalog)
{
    catalog_release(server->catalog);
    server->catalog = catalog;
    server->stats.request_memory.limit = catalog->config.limits.total_request_bytes;
}

void server_announce(const struct server *server, const struct error *failure)
{
    size_t count = server->catalog->config.source_count;
    if (!server->is_private && server->stage == STOP_NONE)
        supervisor_notify("READY=1\nSTATUS=Serving %zu dictionar%s%s%s", count,
                          count == 1 ? "y" : "ies", failure ? "; the last reload failed: " : "",
                          failure ? failure->message : "");
}

void server_note_closed(struct server *server)
{
    if (LIST_EMPTY(&server->connections) && (server->stage != STOP_NONE || server->is_private))
        event_base_loopbreak(server->base);
}

static void on_finished(evutil_socket_t fd, short events, void *argument)
{
    (void)fd;
    (void)events;
    struct server *server = argument;
    for (struct job *next = pool_collect(server->pool); next;) {
        struct job *job = next;
        next = job->queued;
        server->submitted--;
        connection_finish(job);
    }
}

static void on_check(evutil_socket_t fd, short events, void *argument)
{
    (void)fd;
    (void)events;
    struct server *server = argument;
    if (oversight_check(server) || server->submitted)
        server_schedule_check(server);
}

/* A compile cannot be interrupted, and nobody is left to hear of it. */
static void leave_compile_behind(void)
{
    log_line(LEVEL_INFO, "stopping without waiting for a compile");
    _exit(0);
}

/* Each signal to stop, and each timeout, goes one stage further. */
static void on_stop(evutil_socket_t signal_number, short events, void *argument)
{
    (void)signal_number;
    (void)events;
    struct server *server = argument;
    if (server->stage == STOP_WRITING)
        leave_compile_behind();
    if (server->stage++ == STOP_NONE) {
        log_line(LEVEL_INFO, "stopping");
        if (!server->is_private)
            supervisor_notify("STOPPING=1\nSTATUS=Answering the last requests");
        listener_close(&server->listener);
    }
    uint64_t grace = server->catalog->config.limits.grace_milliseconds * MILLISECOND;
    server_set_timer(server->next_stage, server->stage == STOP_READING ? grace : LAST_WRITES);
    oversight_stop(server, server->stage);
    server_note_closed(server);
}

static void on_reload(evutil_socket_t signal_number, short events, void *server)
{
    (void)signal_number;
    (void)events;
    reloader_ask(&((struct server *)server)->reloader, NULL);
}

static void on_watchdog(evutil_socket_t fd, short events, void *argument)
{
    (void)fd;
    (void)events;
    (void)argument;
    supervisor_notify("WATCHDOG=1");
}

static void mask_reload_signal(int how)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(how, &signals, NULL);
}

static void add_events(struct server *server)
{
    static const int numbers[COUNT_OF(server->signals)] = {SIGTERM, SIGINT, SIGHUP};
    server->finished = server_new_event(server, pool_descriptor(server->pool), EV_READ | EV_PERSIST,
                                        on_finished, server);
    server->check = server_new_event(server, -1, 0, on_check, server);
    server->next_stage = server_new_event(server, -1, 0, on_stop, server);
    server->watchdog = server_new_event(server, -1, EV_PERSIST, on_watchdog, server);
    event_add(server->finished, NULL);
    /* A private daemon shares its client's terminal, whose signals are the client's to act on. */
    for (size_t i = 0; i < (server->is_private ? 1 : COUNT_OF(numbers)); i++) {
        server->signals[i] = server_new_event(server, numbers[i], EV_SIGNAL | EV_PERSIST,
                                              numbers[i] == SIGHUP ? on_reload : on_stop, server);
        event_add(server->signals[i], NULL);
    }
    if (server->is_private)
        return;
    mask_reload_signal(SIG_UNBLOCK);
    if (supervisor_watchdog_interval())
        server_set_timer(server->watchdog, supervisor_watchdog_interval() * MICROSECOND);
}

static bool start(struct server *server, struct error *error)
{
    const struct config *config = &server->catalog->config;
    const struct kernels *kernels = config->kernels;
    stats_init(&server->stats, 1 + pool_most_threads(config->workers));
    server->stats.workers = config->workers;
    server->stats.kernel = kernels->name;
    server->stats.request_memory.limit = config->limits.total_request_bytes;
    server->runner = (struct runner){.stats = &server->stats, .counters = server->stats.threads};
    workspace_init(&server->runner.workspace, kernels);

    server->base = event_base_new();
    if (!server->base)
        return FAIL(error, ERROR_BUSY, "cannot start the event loop");
    server->pool = pool_start(config->workers, kernels, &server->stats, error);
    if (!server->pool || !reloader_init(&server->reloader, server, error))
        return false;
    add_events(server);
    return true;
}

static void free_server(struct server *server)
{
    struct event *events[] = {server->finished,  server->check,      server->next_stage,
                              server->watchdog,  server->signals[0], server->signals[1],
                              server->signals[2]};
    listener_close(&server->listener);
    reloader_free(&server->reloader);
    mask_reload_signal(SIG_BLOCK);
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (events[i])
            event_free(events[i]);
    if (server->pool)
        pool_stop(server->pool);
    if (server->base)
        event_base_free(server->base);
    if (server->runner.stats)
        workspace_free(&server->runner.workspace);
    stats_free(&server->stats);
    catalog_release(server->catalog);
    free(server);
}

/* While loading there is nothing to answer, and the next start removes what is left behind. */
static void stop_at_once(int signal_number)
{
    (void)signal_number;
    _exit(0);
}

static void prepare_process(bool is_private)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    mask_reload_signal(SIG_BLOCK);
    signal(SIGTERM, stop_at_once);
    signal(SIGINT, is_private ? SIG_IGN : stop_at_once);
}

/* The socket comes first: a second daemon is then refused before it compiles anything, and clients
 * that come early wait in the backlog. */
static bool load(struct server *server, struct error *error)
{
    struct config config;
    if (config_load(&config, server->flags, error) &&
        (server->is_private || listener_open(&server->listener, &config, error)))
        server->catalog = catalog_open(&config, error);
    config_free(&config);
    return server->catalog;
}

bool server_run(const struct flags *flags, int serve_fd, struct error *error)
{
    struct server *server = allocate(1, sizeof *server);
    server->flags = flags;
    server->is_private = serve_fd >= 0;
    server->listener.fd = -1;
    prepare_process(server->is_private);
    bool ok = load(server, error) && start(server, error);
    if (ok && server->is_private) {
        ok = evutil_make_socket_nonblocking(serve_fd) == 0 ||
             FAIL(error, ERROR_BAD_VALUE, "descriptor %d is not open", serve_fd);
        if (ok)
            connection_open(server, serve_fd);
    } else if (ok) {
        listener_start(&server->listener, server);
        log_line(LEVEL_INFO, "listening on %s with %u worker%s and the %s kernel",
                 server->listener.path ? server->listener.path : "systemd's socket",
                 server->stats.workers, plural(server->stats.workers), server->stats.kernel);
        server_announce(server, NULL);
    }
    if (ok)
        event_base_dispatch(server->base);
    if (server->reloader.is_loading)
        leave_compile_behind();
    free_server(server);
    return ok;
}

bool server_check(const struct flags *flags, struct error *error)
{
    struct catalog *catalog = catalog_load(flags, false, error);
    bool ok = catalog && listener_check(&catalog->config, error);
    if (ok)
        log_line(LEVEL_INFO, "%s is valid",
                 catalog->config.path ? catalog->config.path : "the configuration");
    catalog_release(catalog);
    return ok;
}

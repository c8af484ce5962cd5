#include "daemon/server/server.h"

#include "daemon/runtime/heap.h"
#include "daemon/runtime/log.h"
#include "daemon/server/backpressure.h"
#include "daemon/server/events.h"
#include "daemon/server/janitor.h"
#include "daemon/server/listener.h"
#include "daemon/server/shares.h"
#include "daemon/server/shutdown.h"
#include "daemon/server/systemd.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define CHECK_INTERVAL (50 * MILLISECOND)
#define LAST_WRITES SECOND
#define STOP_MARGIN                                                              \
    (2 * LAST_WRITES + 3 * SECOND) /* a stop takes at most this beyond the grace \
                                    */

/* Only the loop's thread touches it, apart from the stats, the budget and the scratch. */
struct server {
    const struct flags *flags;
    enum stop_stage stage;
    bool is_over;
    struct buffer fixed_settings; /* as they were at the start */
    struct stats stats;
    struct budget budget;
    struct scratch_pool scratch;
    struct listener listener;
    struct reloader reloader;
    struct janitor janitor;
    struct connections connections;
    struct event *finished, *check, *settle, *next_stage, *watchdog, *signals[3];
};

static const struct config *config_of(const struct server *server)
{
    return &server->connections.catalog->config;
}

static void apply_limits(struct server *server)
{
    const struct limits *limits = &config_of(server)->limits;
    server->budget.limits[RESOURCE_CONNECTIONS] = limits->connections;
    server->budget.limits[RESOURCE_BUFFERS] = limits->total_buffer_bytes;
    server->budget.limits[RESOURCE_REQUEST_MEMORY] = limits->total_request_bytes;
}

/* Tells systemd that the daemon is serving, after a reload that failed unless that is NULL. */
static void announce(const struct server *server, const struct error *failure)
{
    size_t count = config_of(server)->source_count;
    if (server->stage == STOP_NONE)
        systemd_notify("READY=1\nSTATUS=Serving %zu dictionar%s%s%s", count,
                       count == 1 ? "y" : "ies", failure ? "; the last reload failed: " : "",
                       failure ? failure->message : "");
}

static void on_change(void *argument)
{
    struct server *server = argument;
    struct connections *connections = &server->connections;
    if (shares_settle(connections))
        events_set_timer(server->settle, 0);
    if ((backpressure_is_high(connections) || pool_count_jobs(connections->pool)) &&
        !evtimer_pending(server->check, NULL))
        events_set_timer(server->check, CHECK_INTERVAL);
    janitor_notify(&server->janitor);
    server->is_over =
        TAILQ_EMPTY(&connections->list) && (server->stage != STOP_NONE || connections->is_private);
}

static void on_accept(void *server, int fd)
{
    shares_admit(&((struct server *)server)->connections, fd);
    on_change(server);
}

static void on_finished(evutil_socket_t fd, short events, void *argument)
{
    (void)fd;
    (void)events;
    struct server *server = argument;
    for (struct job *next = pool_collect(server->connections.pool); next;) {
        struct job *job = next;
        next = job->queued;
        connection_finish(job);
    }
}

static void on_check(evutil_socket_t fd, short events, void *server)
{
    (void)fd;
    (void)events;
    backpressure_check(&((struct server *)server)->connections);
    on_change(server);
}

static void on_settle(evutil_socket_t fd, short events, void *server)
{
    (void)fd;
    (void)events;
    on_change(server);
}

static void swap_in(struct server *server, struct catalog *loaded)
{
    config_list_changes(&loaded->config, buffer_span(&server->fixed_settings),
                        &loaded->restart_keys);
    if (loaded->restart_keys.size)
        log_line(LEVEL_WARNING, "changes to %s wait for a restart",
                 buffer_string(&loaded->restart_keys));
    catalog_release(server->connections.catalog);
    server->connections.catalog = loaded;
    apply_limits(server);
    connections_note_reload(&server->connections);
    server->stats.reloads++;
    log_line(LEVEL_INFO, "reloaded");
}

static void on_loaded(void *argument, struct catalog *loaded, const struct error *failure,
                      struct job *jobs)
{
    struct server *server = argument;
    if (failure) {
        server->stats.failed_reloads++;
        log_line(LEVEL_ERROR, "reload failed, so nothing has changed: %s", failure->message);
    } else {
        swap_in(server, loaded);
    }
    announce(server, failure);
    while (jobs) {
        struct job *job = jobs;
        jobs = job->queued;
        connection_finish_reload(job, failure);
    }
    on_change(server);
}

/* A reload's compile cannot be interrupted, and nobody is left to hear of it. */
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
    const uint64_t grace = config_of(server)->limits.grace_milliseconds * MILLISECOND;
    if (server->stage++ == STOP_NONE) {
        log_line(LEVEL_INFO, "stopping");
        systemd_notify(
            "STOPPING=1\nSTATUS=Answering the last requests\nEXTEND_TIMEOUT_USEC=%" PRIu64,
            (grace + STOP_MARGIN) / MICROSECOND);
        listener_close(&server->listener);
    }
    events_set_timer(server->next_stage, server->stage == STOP_READING ? grace : LAST_WRITES);
    shutdown_connections(&server->connections, server->stage);
    on_change(server);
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
    systemd_notify("WATCHDOG=1");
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
    struct event_base *base = server->connections.base;
    server->finished = events_new(base, pool_descriptor(server->connections.pool),
                                  EV_READ | EV_PERSIST, on_finished, server);
    server->check = events_new(base, -1, 0, on_check, server);
    server->settle = events_new(base, -1, 0, on_settle, server);
    server->next_stage = events_new(base, -1, 0, on_stop, server);
    server->watchdog = events_new(base, -1, EV_PERSIST, on_watchdog, server);
    event_add(server->finished, NULL);
    /* A private daemon shares its client's terminal, whose signals are the client's to act on. */
    for (size_t i = 0; i < (server->connections.is_private ? 1 : COUNT_OF(numbers)); i++) {
        server->signals[i] = events_new(base, numbers[i], EV_SIGNAL | EV_PERSIST,
                                        numbers[i] == SIGHUP ? on_reload : on_stop, server);
        event_add(server->signals[i], NULL);
    }
    if (server->connections.is_private)
        return;
    mask_reload_signal(SIG_UNBLOCK);
    if (systemd_watchdog_interval())
        events_set_timer(server->watchdog, systemd_watchdog_interval() * MICROSECOND);
}

static bool start(struct server *server, struct error *error)
{
    const struct config *config = config_of(server);
    struct connections *all = &server->connections;
    if (!stats_init(&server->stats, 1 + pool_count_counters(config->workers)))
        return FAIL_NO_MEMORY(error);
    heap_confine(config->capacity.address_space);
    config_add_fixed(config, &server->fixed_settings);
    budget_init(&server->budget, config->workers);
    apply_limits(server);
    scratch_pool_init(&server->scratch, &server->budget);
    TAILQ_INIT(&all->list);
    TAILQ_INIT(&all->needy);
    all->stats = &server->stats;
    all->budget = &server->budget;
    all->reloader = &server->reloader;
    all->on_change = on_change;
    all->argument = server;
    all->runner = (struct runner){.stats = &server->stats, .counters = server->stats.threads};
    workspace_init(&all->runner.workspace, config->kernel, &server->scratch);

    all->base = events_start();
    if (!all->base)
        return FAIL(error, ERROR_BUSY, "cannot start the event loop");
    all->pool = pool_start(config, &server->scratch, &server->stats, error);
    if (!all->pool || !janitor_start(&server->janitor, all->pool, &server->scratch, error) ||
        !reloader_init(&server->reloader, all->base, server->flags, on_loaded, server, error))
        return false;
    add_events(server);
    return true;
}

static void free_server(struct server *server)
{
    struct event *events[] = {server->finished,   server->check,      server->next_stage,
                              server->watchdog,   server->signals[0], server->signals[1],
                              server->signals[2], server->settle};
    struct connections *all = &server->connections;
    listener_close(&server->listener);
    reloader_free(&server->reloader);
    mask_reload_signal(SIG_BLOCK);
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (events[i])
            event_free(events[i]);
    janitor_stop(&server->janitor);
    if (all->pool)
        pool_stop(all->pool);
    if (all->base)
        event_base_free(all->base);
    if (all->budget) {
        workspace_free(&all->runner.workspace);
        scratch_pool_free(&server->scratch);
        budget_free(&server->budget);
    }
    buffer_free(&server->fixed_settings);
    stats_free(&server->stats);
    catalog_release(all->catalog);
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
    if (is_private)
        systemd_disown();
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
        (server->connections.is_private || listener_open(&server->listener, &config, error)))
        server->connections.catalog = catalog_open(&config, error);
    config_free(&config);
    return server->connections.catalog;
}

bool server_run(const struct flags *flags, int serve_fd, struct error *error)
{
    struct server *server = allocate(1, sizeof *server);
    server->flags = flags;
    server->connections.is_private = serve_fd >= 0;
    server->listener.fd = -1;
    prepare_process(server->connections.is_private);
    bool ok = load(server, error) && start(server, error);
    if (ok && server->connections.is_private) {
        ok = evutil_make_socket_nonblocking(serve_fd) == 0 ||
             FAIL(error, ERROR_BAD_VALUE, "descriptor %d is not open", serve_fd);
        if (ok)
            on_accept(server, serve_fd);
    } else if (ok) {
        listener_start(&server->listener, server->connections.base, on_accept, server);
        log_line(LEVEL_INFO, "listening on %s with %u worker%s and the %s kernel",
                 server->listener.path ? server->listener.path : "systemd's socket",
                 server->budget.workers, plural(server->budget.workers),
                 kernel_name(config_of(server)->kernel));
        announce(server, NULL);
    }
    while (ok && !server->is_over && event_base_loop(server->connections.base, EVLOOP_ONCE) == 0)
        server->connections.round++;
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

#include "daemon/server/oversight.h"

#include "daemon/log.h"
#include "daemon/server/state.h"

#include <poll.h>
#include <sys/socket.h>

#define READER_PATIENCE SECOND

/* The client that holds the most output and has taken none for a while, or NULL. */
static struct connection *worst_reader(const struct server *server)
{
    const uint64_t now = clock_now();
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link)
        if (connection->is_stalled && now - connection->last_written > READER_PATIENCE &&
            (!worst || connection->counted > worst->counted))
            worst = connection;
    return worst;
}

/* The client with the longest line that has not ended, or NULL if none is long. */
static struct connection *worst_writer(const struct server *server)
{
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link)
        if (!connection->intake.refusal &&
            intake_unfinished(&connection->intake) >
                (worst ? intake_unfinished(&worst->intake) : 4 * KIB))
            worst = connection;
    return worst;
}

static uint64_t total_limit(const struct server *server)
{
    return server->catalog->config.limits.total_buffer_bytes;
}

/* From here on clients that do not read are dropped, so that they cannot keep the rest busy. */
static bool is_short_of_room(const struct server *server)
{
    return server->stats.buffer_bytes > total_limit(server) / 4 * 3;
}

static void drop_readers(struct server *server)
{
    for (struct connection *worst; is_short_of_room(server) && (worst = worst_reader(server));) {
        if (log_is_due(&server->last_drop_logged))
            log_line(
                LEVEL_WARNING,
                "dropping a client that does not read, near the limit total_buffer_bytes (%ju)",
                (uintmax_t)total_limit(server));
        server->stats.dropped++;
        connection_abandon(worst);
        connection_advance(worst);
    }
}

static void refuse_writers(struct server *server)
{
    for (struct connection *worst;
         server->stats.buffer_bytes > total_limit(server) && (worst = worst_writer(server));) {
        struct error error;
        error_format(&error, ERROR_BUSY,
                     "all connections together have reached the limit total_buffer_bytes (%ju)",
                     (uintmax_t)total_limit(server));
        intake_refuse(&worst->intake, &error);
        connection_advance(worst);
    }
}

void oversight_limit_memory(struct server *server)
{
    if (is_short_of_room(server)) {
        refuse_writers(server);
        server_schedule_check(server);
    }
}

bool oversight_check(struct server *server)
{
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link) {
        struct pollfd state = {.fd = connection->fd};
        if (connection->running && !connection->is_gone && poll(&state, 1, 0) > 0) {
            connection_abandon(connection);
            connection_advance(connection); /* which cannot close it while a job is running */
        }
    }
    drop_readers(server);
    return is_short_of_room(server);
}

void oversight_stop(struct server *server, enum stop_stage stage)
{
    for (struct connection *next = LIST_FIRST(&server->connections); next;) {
        struct connection *connection = next;
        next = LIST_NEXT(connection, link);
        if (stage == STOP_READING)
            shutdown(connection->fd, SHUT_RD);
        else if (stage == STOP_WORKING)
            atomic_store(&connection->cancelled, true);
        else
            connection_abandon(connection);
        connection_advance(connection);
    }
}

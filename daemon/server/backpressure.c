#include "daemon/server/backpressure.h"

#include "common/base/file.h"
#include "daemon/runtime/log.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define READER_PATIENCE SECOND

/* The client that holds the most output and has taken none for a while, or NULL. */
static struct connection *worst_reader(const struct connections *all)
{
    const uint64_t now = clock_now();
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &all->list, link)
        if (connection->is_stalled && now - connection->last_written > READER_PATIENCE &&
            (!worst || connection->counted > worst->counted))
            worst = connection;
    return worst;
}

/* The client with the longest line that has not ended, or NULL if none is long. */
static struct connection *worst_writer(const struct connections *all)
{
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &all->list, link)
        if (!connection->batcher.refusal &&
            batcher_unfinished(&connection->batcher) >
                (worst ? batcher_unfinished(&worst->batcher) : 4 * KIB))
            worst = connection;
    return worst;
}

void backpressure_admit(struct backpressure *backpressure, int fd)
{
    struct budget *budget = backpressure->connections->budget;
    if (budget_take(budget, RESOURCE_CONNECTIONS, 1)) {
        backpressure->stats->accepted++;
        connection_open(backpressure->connections, fd);
        return;
    }
    const size_t limit = budget_limit(budget, RESOURCE_CONNECTIONS);
    char *reply =
        format_string("err busy the daemon has reached the limit connections (%zu)\n", limit);
    file_write_all(fd, span_of(reply));
    free(reply);
    close(fd);
    backpressure->stats->refused++;
    if (log_is_due(&backpressure->last_refusal_logged))
        log_line(LEVEL_WARNING, "refusing clients at the limit connections (%zu)", limit);
}

bool backpressure_is_high(const struct backpressure *backpressure)
{
    const struct budget *budget = backpressure->connections->budget;
    return budget_held(budget, RESOURCE_BUFFERS) > budget_limit(budget, RESOURCE_BUFFERS) / 4 * 3;
}

static void drop_readers(struct backpressure *backpressure)
{
    const struct connections *all = backpressure->connections;
    for (struct connection *worst;
         backpressure_is_high(backpressure) && (worst = worst_reader(all));) {
        if (log_is_due(&backpressure->last_drop_logged))
            log_line(
                LEVEL_WARNING,
                "dropping a client that does not read, near the limit total_buffer_bytes (%zu)",
                budget_limit(all->budget, RESOURCE_BUFFERS));
        backpressure->stats->dropped++;
        connection_abandon(worst);
        connection_advance(worst);
    }
}

void backpressure_refuse_writers(struct backpressure *backpressure)
{
    const struct connections *all = backpressure->connections;
    for (struct connection *worst;
         budget_is_exceeded(all->budget, RESOURCE_BUFFERS) && (worst = worst_writer(all));) {
        struct error error;
        error_format(&error, ERROR_BUSY,
                     "all connections together have reached the limit total_buffer_bytes (%zu)",
                     budget_limit(all->budget, RESOURCE_BUFFERS));
        batcher_refuse(&worst->batcher, &error);
        connection_advance(worst);
    }
}

void backpressure_check(struct backpressure *backpressure)
{
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &backpressure->connections->list, link) {
        struct pollfd state = {.fd = connection->fd};
        if (connection->running && !connection->is_gone && poll(&state, 1, 0) > 0) {
            connection_abandon(connection);
            connection_advance(connection); /* which cannot close it while a job is running */
        }
    }
    drop_readers(backpressure);
}

#include "daemon/server/backpressure.h"

#include "daemon/runtime/log.h"

#include <poll.h>

#define READER_PATIENCE SECOND

enum { POLLS_AT_ONCE = 256 };

/* The user's client that holds the most output and has taken none for a while, or NULL. */
static struct connection *worst_reader(const struct connections *all, const struct account *account)
{
    const uint64_t now = clock_now();
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    TAILQ_FOREACH(connection, &all->list, link)
    if (connection_account(connection) == account && connection->is_stalled &&
        now - connection->last_written > READER_PATIENCE &&
        (!worst || connection->counted > worst->counted))
        worst = connection;
    return worst;
}

bool backpressure_is_high(const struct connections *all)
{
    return !reserve_is_whole() || budget_held(all->budget, RESOURCE_BUFFERS) >
                                      budget_limit(all->budget, RESOURCE_BUFFERS) / 4 * 3;
}

/* Only the user who holds most loses clients, so that nobody can make another's pause fatal. */
static void drop_readers(struct connections *all)
{
    while (backpressure_is_high(all)) {
        struct account *account = budget_largest(all->budget, RESOURCE_BUFFERS, NULL);
        struct connection *worst = worst_reader(all, account);
        if (!worst)
            return;
        if (log_is_due(&account->last_drop_logged))
            log_line(LEVEL_WARNING,
                     "dropping a client of user %u that does not read, near the limit "
                     "total_buffer_bytes (%zu)",
                     account->user, budget_limit(all->budget, RESOURCE_BUFFERS));
        all->stats->dropped++;
        connection_abandon(worst);
        connection_advance(worst);
    }
}

/* A connection that is being read needs no look, since its end will be read. */
static void cancel_leavers(struct connections *all)
{
    for (struct connection *next = TAILQ_FIRST(&all->list); next;) {
        struct connection *connections[POLLS_AT_ONCE];
        struct pollfd states[POLLS_AT_ONCE];
        size_t count = 0;
        for (; next && count < POLLS_AT_ONCE; next = TAILQ_NEXT(next, link)) {
            if (next->running && !next->is_gone && !next->is_reading) {
                connections[count] = next;
                states[count++] = (struct pollfd){.fd = next->fd};
            }
        }
        if (count == 0 || poll(states, count, 0) <= 0)
            continue;
        for (size_t i = 0; i < count; i++) {
            if (states[i].revents) {
                connection_abandon(connections[i]);
                connection_advance(connections[i]);
            }
        }
    }
}

void backpressure_check(struct connections *all)
{
    cancel_leavers(all);
    drop_readers(all);
}

#include "daemon/server/shutdown.h"

#include <sys/socket.h>

void shutdown_connections(struct connections *all, enum stop_stage stage)
{
    all->is_stopping = true;
    all->is_grace_over = stage >= STOP_WORKING;
    for (struct connection *next = TAILQ_FIRST(&all->list); next;) {
        struct connection *connection = next;
        next = TAILQ_NEXT(connection, link);
        if (stage == STOP_READING)
            shutdown(connection->fd, SHUT_RD);
        else if (stage == STOP_WORKING)
            atomic_store(&connection->cancelled, true);
        else
            connection_abandon(connection);
        connection_advance(connection);
    }
}

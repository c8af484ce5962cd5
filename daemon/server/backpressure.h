/* Holds back the clients that keep the daemon's buffers full: one that reads no replies, or sends a
 * line without end. connection.c stops reading from a single slow client. */
#pragma once

#include "daemon/server/connection.h"

/* Set the first two fields, and zero the rest. */
struct backpressure {
    struct connections *connections;
    struct stats *stats;
    uint64_t last_refusal_logged, last_drop_logged;
};

/* Opens a connection, or refuses it if there are too many. Takes the descriptor. */
void backpressure_admit(struct backpressure *backpressure, int fd);

/* Whether the buffers are so full that backpressure_check has work to do. */
bool backpressure_is_high(const struct backpressure *backpressure);

/* Refuses the longest unfinished lines while the buffers are past their total. */
void backpressure_refuse_writers(struct backpressure *backpressure);

/* Cancels the work of clients that have hung up, which reading cannot tell from a half-close, and
 * drops those that hold scarce memory and do not read. */
void backpressure_check(struct backpressure *backpressure);

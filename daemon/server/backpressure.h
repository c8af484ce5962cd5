/* Finds the clients that have left, or that keep the daemon's buffers full by reading no replies.
 * connection.c stops reading from a single slow client. */
#pragma once

#include "daemon/server/connection.h"

/* Whether the buffers are so full that backpressure_check has work to do. */
bool backpressure_is_high(const struct connections *all);

/* Cancels the work of clients that have hung up, which reading cannot tell from a half-close, and
 * drops those that hold scarce memory and do not read. */
void backpressure_check(struct connections *all);

/* Takes room from the user who holds most, for another who lacks it. budget.h decides who that is;
 * this chooses what the user loses, and tells the client and the log. */
#pragma once

#include "daemon/server/connection.h"

/* Opens a connection, in place of another user's if need be, or refuses it. Takes the descriptor.
 */
void shares_admit(struct connections *all, int fd);

/* Finds room for the requests that wait for it, or refuses them, and brings the unfinished lines
 * back within their total. Call it after every change. Returns true if it stopped early to let the
 * loop go on, and must be called again soon. */
bool shares_settle(struct connections *all);

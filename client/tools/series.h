/* What roll and fit share: a numbered series of boards, with words to avoid and perhaps a sheet.
 * Each board is a request of its own, so any count stays within the daemon's limits, and spreads
 * over its workers. */
#pragma once

#include "client/setup/client.h"

/* `arguments` follow the verb in each request. */
bool series_run(struct client *client, struct span arguments);

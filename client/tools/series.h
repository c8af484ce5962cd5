/* What roll and fit share: a numbered series of boards, with words to avoid and perhaps a sheet.
 * Each board is a request of its own, so any count stays within the daemon's limits, and spreads
 * over its workers. */
#pragma once

#include "client/tools/maker.h"

/* As maker_start, and with the words of --avoid among the keys of `count` requests. */
bool series_start_maker(struct maker *maker, struct client *client, uint64_t count);

/* `arguments` follow the verb in each request. */
bool series_run(struct client *client, struct span arguments);

/* Keeps each of the daemon's workers busy with classes, until none is left. */
#pragma once

#include "client/tools/proof/ledger.h"

/* Returns true only if every class was searched whole. With a `path`, it saves the ledger there as
 * it goes. */
bool schedule_run(struct ledger *ledger, const char *path);

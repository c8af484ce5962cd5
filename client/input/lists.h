/* Word lists that the client reads itself: those that it uploads, bans or avoids, and players'. */
#pragma once

#include "client/output/output.h"

/* Calls `take` with each entry. Fails, as the daemon would, on a list whose entries are mostly not
 * words: a ban list that bans nothing must not pass for a good one. */
bool lists_read(const char *path, void (*take)(void *context, struct span entry), void *context,
                struct output *output, struct error *error);

/* Appends a player's words to a request, each followed by a comma. */
bool lists_add_player(const char *path, struct buffer *request, struct error *error);

/* Word lists that the client reads itself: those that it uploads, bans or avoids. */
#pragma once

#include "client/client.h"

/* Calls `take` with each entry. Fails, as the daemon would, on a list whose entries are mostly not
 * words: a ban list that bans nothing must not pass for a good one. */
bool lists_read(struct client *client, const char *path,
                void (*take)(void *context, struct span entry), void *context);

/* Appends " key=a,b,c" for the words of the `listed` option and the files of the `filed` one, if
 * there are any. Either may be NULL. */
bool lists_add_key(struct client *client, const char *key, const char *listed, const char *filed,
                   struct buffer *request);

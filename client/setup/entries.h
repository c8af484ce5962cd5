/* Words to fit or find, as people write them: `ice cream`, `don't`, `Wednesday`. The daemon gets
 * their letters, and people see them as they were given. */
#pragma once

#include "client/setup/client.h"

/* Each of these appends a space and the letters of each entry to `words`, and notes the entry in
 * the client. Every word counts here, so one that no tiles spell is an error. */
bool entries_add(struct client *client, struct span entry, struct buffer *words);

/* The entries of the lists that an option names. --column is then for those, and so is --encoding,
 * which they share with --words. Call it before the client connects. */
bool entries_add_lists(struct client *client, unsigned option, struct buffer *words);

/* Copies a reply's lines to `out`, with a field `entry` on each that names one. */
void entries_restore(const struct client *client, struct span lines, struct buffer *out);

void entries_free(struct client *client);

/* Finds the daemon's socket, or starts a private daemon for this one command. */
#pragma once

#include "client/client.h"

/* Opens the client's link. Sets `has_words` if the daemon has loaded the list of --words. */
bool locate_daemon(struct client *client, bool *has_words);

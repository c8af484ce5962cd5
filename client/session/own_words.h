/* Uploads the lists of --words and --tier, as a dictionary of the connection's own. */
#pragma once

#include "client/session/client.h"

bool own_words_upload(struct client *client, const char *name);

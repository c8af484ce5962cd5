/* Which daemon a command uses, and what it tells that daemon first. */
#pragma once

#include "client/setup/client.h"

/* Finds or starts a daemon, and sets the connection's dictionary and rules. It pins both, so that
 * no reload can give one command answers from two. A client that is connected stays as it is. */
bool client_connect(struct client *client);

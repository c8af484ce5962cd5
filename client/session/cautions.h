/* What is checked on every command line, because a slip there would cost the user data or mislead.
 */
#pragma once

#include "client/session/client.h"

/* Fails if an output would replace an input or another output. Remarks on a switch that seems to
 * have been given a value. */
bool cautions_check(struct client *client);

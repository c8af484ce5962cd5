/* From a command line to an exit status. */
#pragma once

#include "client/setup/client.h"

/* A command that has no `run` is a program of its own, bogglectl-NAME, which takes the place of
 * bogglectl with the same arguments. That program passes its `own_run`, and bogglectl NULL. */
int dispatch(int argc, char **argv, bool (*own_run)(struct client *client));

/* Checks the files that a command will write, before it does any work. */
#pragma once

#include "client/setup/client.h"

/* Fails if one cannot be written, or would take the place of an input or of another output. */
bool output_files_check(struct client *client);

/* The commands that are whole programs of many requests. Each returns false after setting the
 * client's error. */
#pragma once

#include "client/setup/client.h"

bool optimize_run(struct client *client);
bool prove_run(struct client *client);
bool judge_run(struct client *client);

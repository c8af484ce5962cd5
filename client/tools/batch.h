/* Sends every board of the input with one verb, and prints the replies in order. A board that fails
 * is reported with its line, and the rest go on. */
#pragma once

#include "client/setup/client.h"

struct batch_style {
    enum verb verb;
    const char *suffix; /* more of the request, after the board; or NULL */
    /* Prints a reply in place of the command, if it is not NULL. Returns false after setting the
     * client's error. */
    bool (*print)(struct client *client, const struct reply *reply);
};

bool batch_run(struct client *client, const struct batch_style *style);

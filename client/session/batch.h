/* Sends every board of the input with one verb, and prints the replies in order. A board that fails
 * is reported with its line, and the rest go on. */
#pragma once

#include "client/session/client.h"

struct batch_style {
    enum verb verb;
    const char *suffix; /* more of the request, after the board; or NULL */
    bool is_one_line;   /* in tsv, so that output lines pair with input lines */
    bool needs_board;   /* whatever the format */
    /* If there is one, it is called once the client is connected. */
    bool (*prepare)(struct client *client);
    /* Returns false after setting the client's error. */
    bool (*print)(struct client *client, const struct reply *reply);
};

bool batch_run(struct client *client, const struct batch_style *style);

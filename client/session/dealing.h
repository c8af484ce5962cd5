/* What roll and optimize share: the keys that say what to deal, and the printing of boards. */
#pragma once

#include "client/session/client.h"

struct dealing {
    struct client *client;
    struct buffer keys; /* for each request */
    struct buffer seed;
    size_t printed;
};

/* Connects the client. A seed that the user did not give is made here, and reported. Free it also
 * after a failure. */
bool dealing_start(struct dealing *dealing, struct client *client);

/* Prints a "board" line, and draws the first one for --svg. */
bool dealing_print(struct dealing *dealing, struct span line);

void dealing_free(struct dealing *dealing);

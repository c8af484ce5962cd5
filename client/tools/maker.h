/* What the commands that make boards share: the keys that say what to make, and the printing of
 * each board. */
#pragma once

#include "client/setup/client.h"

struct maker {
    struct client *client;
    struct buffer keys;        /* for each request */
    struct buffer seed_fields; /* for each board in JSON */
    size_t printed;
};

/* Connects the client. A seed that the user did not give is made here, and reported. Free it also
 * after a failure. */
bool maker_start(struct maker *maker, struct client *client);

/* The field that --goal ranks boards by. */
bool maker_read_goal(struct client *client, enum field_id *goal);

/* Prints a "board" line with the lines that follow it, and draws the first board for --svg. */
bool maker_print(struct maker *maker, struct span lines);

void maker_free(struct maker *maker);

/* The game's connection to a daemon, which is made again if the daemon restarts or reloads. No
 * request depends on an earlier one, so one that was lost is simply sent again. */
#pragma once

#include "client/tools/maker.h"

struct connection {
    struct client *client;
    struct maker maker; /* its keys say what to deal */
    char *socket;       /* or NULL, for a private daemon */
    bool has_tiers;
    bool is_straight; /* by the rule `directions` */
    uint64_t min_length;
    /* If it is not NULL, this is called before each try to connect again. False gives up. */
    bool (*on_outage)(void *context);
    void *context;
};

/* Connects the client, unless it is connected. Close it also after a failure. */
bool connection_open(struct connection *connection, struct client *client);
void connection_close(struct connection *connection);

/* As client_call, for this request, which it frees. */
bool connection_call(struct connection *connection, struct buffer *request, struct reply *reply);

/* Appends the seed's board for the round of this number, from 0. */
bool connection_deal(struct connection *connection, uint64_t number, struct buffer *board);

/* Sends words to the daemon, as a dictionary that lasts as long as the connection. */
#pragma once

#include "client/client.h"

/* The options that say how a list is read. */
extern const char *const upload_options[4];

/* The name that the words of --words go by. */
const char *upload_name(const struct client *client);

/* Uploads the lists of --words. */
bool upload_lists(struct client *client);

struct upload {
    struct client *client;
    size_t count;
    struct buffer line;
};

/* A failure shows at the end. */
void upload_begin(struct upload *upload, struct client *client, const char *name);
void upload_add(struct upload *upload, struct span word);
bool upload_end(struct upload *upload);

/* Sends words to the daemon, as a dictionary that lasts as long as the connection. */
#pragma once

#include "client/link/link.h"

/* Set the first two fields, and zero the rest. The caller frees `line` if it gives up early. */
struct upload {
    struct link *link;
    struct error *error; /* gets the first failure, which shows at the end */
    size_t count;
    struct buffer line;
};

/* `list_options` are keys, each with a space before it. */
void upload_begin(struct upload *upload, const char *name, struct span list_options);
void upload_add(struct upload *upload, struct span word);
bool upload_end(struct upload *upload);

/* Sends words to the daemon, as a dictionary that lasts as long as the connection. */
#pragma once

#include "client/link/link.h"
#include "common/text/tier_file.h"

/* Set the first two fields, and zero the rest. The caller frees the buffers if it gives up early.
 */
struct upload {
    struct link *link;
    struct error *error; /* gets the first failure, which shows at the end */
    size_t count;
    struct buffer line;
    struct buffer omitted;            /* for the key of that name; or empty */
    size_t tier;                      /* of the list that is being sent, or 0 for the words */
    size_t tier_words[TIERS_MAX + 1]; /* after upload_end, how many each has, from 1 */
};

/* `list_options` are keys, each with a space before it. */
void upload_begin(struct upload *upload, const char *name, struct span list_options);
void upload_add(struct upload *upload, struct span word);

/* What is added from now on is of the next list of tiers. */
void upload_next_tier(struct upload *upload);

bool upload_end(struct upload *upload);

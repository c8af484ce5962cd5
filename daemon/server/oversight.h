/* What concerns all the connections together: their memory, hang-ups, and stopping. */
#pragma once

#include "common/base.h"

struct server;

/* Refuses the longest unfinished lines while the buffers are past their total. */
void oversight_limit_memory(struct server *server);

/* Cancels the work of clients that have hung up, which reading cannot tell from a half-close, and
 * drops those that hold scarce memory and do not read. Returns whether memory is still scarce. */
bool oversight_check(struct server *server);

/* The three stages of stopping. */
enum stop_stage {
    STOP_NONE,
    STOP_READING, /* what has been sent is still answered */
    STOP_WORKING, /* and now with errors */
    STOP_WRITING,
};

void oversight_stop(struct server *server, enum stop_stage stage);

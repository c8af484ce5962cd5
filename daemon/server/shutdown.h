/* Ends the connections in three stages, so that clients get the replies that they are owed. */
#pragma once

#include "daemon/server/connection.h"

enum stop_stage {
    STOP_NONE,
    STOP_READING, /* what has been sent is still answered */
    STOP_WORKING, /* and now with errors */
    STOP_WRITING,
};

void shutdown_connections(struct connections *all, enum stop_stage stage);

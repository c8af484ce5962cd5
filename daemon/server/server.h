/* The daemon's life: start, serve until told to stop, and stop cleanly. */
#pragma once

#include "daemon/config/catalog.h"

/* Listens on a socket or, if `serve_fd` is not -1, serves that one connection. Returns false if it
 * could not start. */
bool server_run(const struct flags *flags, int serve_fd, struct error *error);

/* Loads all that server_run would, and touches no socket. */
bool server_check(const struct flags *flags, struct error *error);

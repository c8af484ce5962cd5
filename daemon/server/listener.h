/* The listening socket: making it safely, and accepting from it without ever spinning. */
#pragma once

#include "daemon/config/config.h"

#include <sys/stat.h>

struct event_base;

struct listener {
    int fd;
    char *path; /* NULL for an inherited socket, which is not ours to remove */
    struct stat made;
    void (*on_accept)(void *argument, int fd);
    void *argument;
    struct event *ready, *retry;
    uint64_t last_logged;
};

/* Takes systemd's socket, or else makes the configuration's. Refuses a path that is a live socket,
 * or anything but a socket. */
bool listener_open(struct listener *listener, const struct config *config, struct error *error);

/* Fails where listener_open would for reasons in the configuration itself. */
bool listener_check(const struct config *config, struct error *error);

/* `on_accept` is given each new descriptor to keep. */
void listener_start(struct listener *listener, struct event_base *base,
                    void (*on_accept)(void *argument, int fd), void *argument);

/* Accepts the clients that are already waiting, unless systemd keeps the socket for them. May be
 * called twice. */
void listener_close(struct listener *listener);

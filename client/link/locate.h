/* Opens a link: to a daemon's socket, or to a private daemon that serves this one command. */
#pragma once

#include "client/link/link.h"
#include "common/text/tier_file.h"

/* The socket that is `named`, if that is not NULL, or else the default one. Returns NULL if there
 * is none. The caller frees it. */
char *locate_socket(const char *named);

bool locate_connect(struct link *link, const char *path, struct error *error);

enum { DAEMON_FLAGS_MAX = NUMBER_OF_KEYS + TIER_LISTS_MAX };

/* Starts a daemon with these flags. */
bool locate_spawn(struct link *link, char *const *flags, size_t count, struct error *error);

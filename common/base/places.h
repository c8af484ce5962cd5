/* Where boggled's socket, configuration and cache are. */
#pragma once

#include "common/base/error.h"

#include <sys/un.h>

#define SYSTEM_SOCKET "/run/boggled.sock"

/* `name` in the directory that the XDG `variable` gives, else in `fallback` under the home
 * directory. Returns NULL if neither is known. The caller frees the result. */
char *places_user_path(const char *variable, const char *fallback, const char *name);

/* `path`, with the home directory in place of a first component that is ~. Returns NULL, and fills
 * `error`, if that is unknown. The caller frees the result. */
char *places_expand_home(const char *path, struct error *error);

/* The user's own default socket, or NULL. The caller frees it. */
char *places_user_socket(void);

/* Fails if `path` is too long for a socket. */
bool places_socket_address(const char *path, struct sockaddr_un *address, struct error *error);

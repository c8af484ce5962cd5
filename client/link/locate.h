/* Opens a link: to a daemon's socket, or to a private daemon that serves this one command. */
#pragma once

#include "client/link/link.h"

/* The socket that is `named`, if that is not NULL, or else the default one. Returns NULL if there
 * is none. The caller frees it. */
char *locate_socket(const char *named);

bool locate_connect(struct link *link, const char *path, struct error *error);

/* Becomes the program of this name that is beside this one, or else on PATH, if there is one. */
void locate_exec(const char *program, char **arguments);

/* Starts a daemon with these flags, each of which ends in NUL. */
bool locate_spawn(struct link *link, struct span flags, struct error *error);

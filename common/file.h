/* Whole files, and the places where boggled's files live. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

#include <sys/un.h>

#define SYSTEM_SOCKET "/run/boggled.sock"
#define SYSTEM_WORDS "/usr/share/dict/words"

/* Appends a file or pipe of at most `limit` bytes to `contents`. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error);

/* The path of an input that the user named, where "-" is standard input. */
static inline const char *file_input_path(const char *name)
{
    return strcmp(name, "-") == 0 ? "/dev/stdin" : name;
}

/* Writes all of `bytes`. Returns false with errno set. */
bool file_write_all(int fd, struct span bytes);

/* Resolves `path` against the directory of the file `neighbour`. The caller frees the result. */
char *file_beside(const char *neighbour, const char *path);

/* `name` in the directory that the XDG `variable` gives, else in `fallback` under the home
 * directory. Returns NULL if neither is known. The caller frees the result. */
char *file_user_path(const char *variable, const char *fallback, const char *name);

/* The user's own default socket, or NULL. The caller frees it. */
char *file_user_socket(void);

/* Fails, naming the package to install, if SYSTEM_WORDS cannot be read. */
bool file_check_system_words(struct error *error);

/* Fails if `path` is too long for a socket. */
bool file_socket_address(const char *path, struct sockaddr_un *address, struct error *error);

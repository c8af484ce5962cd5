/* Reading files, and naming them. whole_file.h writes them. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/* Appends a file or pipe of at most `limit` bytes to `contents`. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error);

/* The path of an input that the user named, where "-" is standard input. */
static inline const char *file_input_path(const char *name)
{
    return strcmp(name, "-") == 0 ? "/dev/stdin" : name;
}

/* Writes all of `bytes`. Returns false with errno set. */
bool file_write_all(int fd, struct span bytes);

/* Whether both paths exist and lead to one file. */
bool file_is_same(const char *a, const char *b);

/* Resolves `path` against the directory of the file `neighbour`. The caller frees the result. */
char *file_beside(const char *neighbour, const char *path);

/* Output files that are never left half written. Every file that either program writes goes through
 * here. */
#pragma once

#include "common/base/error.h"

#include <sys/types.h>

/* Replaces the file that `path` leads to in one step. It keeps its permissions, and a new one gets
 * `mode`, less the umask. After a failure it is as it was. A pipe or a device is just written to.
 *
 * Meanwhile the bytes are in a file beside it, whose name starts with the same and ends in
 * WHOLE_FILE_PARTIAL. That file is locked, so whoever can lock one knows that its writer died. */
bool whole_file_write(const char *path, struct span bytes, mode_t mode, struct error *error);

#define WHOLE_FILE_PARTIAL ".partial"

/* Fails now if whole_file_write would be refused later, so that no long work is done in vain. */
bool whole_file_check(const char *path, struct error *error);

/* Whether two paths lead to one file, which need not exist yet. */
bool whole_file_is_same(const char *a, const char *b);

/* Output files that are never left half written. */
#pragma once

#include "common/base/error.h"

/* Replaces the file that `path` leads to in one step, and keeps its permissions. After a failure it
 * is as it was. A pipe or a device is just written to. */
bool whole_file_write(const char *path, struct span bytes, struct error *error);

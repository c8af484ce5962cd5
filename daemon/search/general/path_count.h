/* Counts the paths of a word without listing them, where tiles may be used again. */
#pragma once

#include "daemon/search/general/prefix_cells.h"
#include "daemon/search/general/ranked_paths.h"

/* How many entries its table has for the word in the prefix cells; SIZE_MAX if it cannot serve. */
size_t path_count_size(const struct prefix_cells *prefix);

/* Fills `ranked`, which is empty. Its total stops at UINT64_MAX. */
bool path_count_run(const struct prefix_cells *prefix, struct ranked_paths *ranked);

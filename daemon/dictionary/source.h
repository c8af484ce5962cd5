/* From the files that the administrator names to a dictionary, by way of the cache. */
#pragma once

#include "daemon/dictionary/collection.h"

struct source_file {
    char *path; /* of a word list or a compiled dictionary */
    bool is_ban_list;
};

/* Owns its strings. Start from a zeroed one. */
struct source {
    char *name;
    struct source_file *files;
    size_t file_count;
    struct list_options options;
};

void source_add_file(struct source *source, const char *path, bool is_ban_list);
void source_free(struct source *source);

/* Reads the files, and compiles them unless the cache has the result. With no usable cache, which
 * includes a NULL `cache_directory`, the dictionary lives in memory. Either way, changing the files
 * later does not touch it. Returns NULL on failure. */
struct dictionary *source_load(const struct source *source, const char *cache_directory,
                               struct error *error);

/* From the files that the administrator names to a dictionary, by way of the cache. */
#pragma once

#include "daemon/dictionary/collection.h"

struct source_file {
    char *path; /* of a word list or a compiled dictionary */
    enum list_use use;
    unsigned tier;        /* from 1, for LIST_OF_TIER */
    uint64_t entry_limit; /* likewise; 0 for all */
};

/* Owns its strings. Start from a zeroed one. */
struct source {
    char *name;
    struct source_file *files;
    size_t file_count;
    unsigned tier_lists;
    struct list_options options;
};

/* Add the files of words first. */
void source_add_file(struct source *source, const char *path, enum list_use use);

/* Adds the list of the next tier, as FILE or FILE:N. */
bool source_add_tier(struct source *source, const char *text, struct error *error);

void source_free(struct source *source);

/* Reads the files, and compiles them unless the cache has the result. With no usable cache, which
 * includes a NULL `cache_directory`, the dictionary lives in memory. Either way, changing the files
 * later does not touch it. Returns NULL on failure. */
struct dictionary *source_load(const struct source *source, const char *cache_directory,
                               struct error *error);

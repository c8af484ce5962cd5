/* The daemon's settings: defaults, then a YAML file, then flags. Reading them never exits, so that
 * a bad file cannot end a running daemon. */
#pragma once

#include "common/rules/rules.h"
#include "common/text/yaml_tree.h"
#include "daemon/config/capacity.h"
#include "daemon/dictionary/source.h"
#include "daemon/runtime/kernel.h"

#ifndef SYSTEM_CONFIG
#define SYSTEM_CONFIG "/etc/boggled/boggled.yaml"
#endif

struct limits {
    uint64_t request_milliseconds, grace_milliseconds;
    uint64_t line_bytes, board_cells, request_bytes, output_bytes;
    uint64_t upload_words, extra_words, connections;
    uint64_t total_request_bytes, total_buffer_bytes;
};

struct limit_key {
    const char *name;
    enum { LIMIT_SECONDS, LIMIT_BYTES, LIMIT_COUNT } unit; /* seconds are kept as milliseconds */
    size_t offset;
    uint64_t least, initial, most;
};

extern const struct limit_key limit_keys[];
extern const size_t limit_key_count;

static inline uint64_t limit_value(const struct limits *limits, const struct limit_key *key)
{
    return *(const uint64_t *)((const char *)limits + key->offset);
}

struct rule_set {
    char *name;
    struct rules rules;
};

struct config {
    char *path; /* of the file that was read, or NULL */
    char *socket, *socket_group, *cache_directory;
    uint32_t socket_mode;
    uint32_t workers;
    enum kernel kernel;
    struct capacity capacity; /* which the defaults follow */
    struct limits limits;
    struct source *sources; /* the first is the default */
    size_t source_count;
    struct rule_set *rule_sets; /* the presets, then the file's own */
    size_t rule_set_count;
    struct rules rules; /* the default */
};

/* What the command line said. It is kept, since it applies again at each reload. */
struct flags {
    const char *config;
    const char *socket, *workers, *cache_directory, *kernel;
    const char **dictionaries; /* NAME=FILE; the files of one name are united */
    size_t dictionary_count;
    struct list_options list_options; /* for those */
    const char **tiers;               /* likewise: FILE or FILE:N */
    size_t tier_count;
    bool no_dictionary, default_dictionary;
};

/* Each of the three files below calls only those after it. */

/* config_load.c: all the settings. Free the configuration also after a failure. */
bool config_load(struct config *config, const struct flags *flags, struct error *error);

/* Gives a source the tiers of --tier. */
bool config_add_flag_tiers(struct source *source, const struct flags *flags, struct error *error);

/* config_file.c: applies the keys of a file. */
bool config_apply(struct config *config, const struct yaml_item *root, struct error *error);

/* Sets a top-level key that takes a single value. */
bool config_set(struct config *config, const char *key, const char *value, struct error *error);

/* config.c: sets the defaults that are the same on every machine. */
bool config_init(struct config *config, struct error *error);

/* The path that a user means by `name`, written in `file` or, if that is NULL, in a flag. The
 * caller frees it. Returns NULL on failure. */
char *config_path(const char *name, const char *file, struct error *error);

/* Adds to a source the list that is named in that way, or as ENGLISH_LIST. */
bool config_add_list(struct source *source, const char *name, const char *file, enum list_use use,
                     struct error *error);

/* Adds a dictionary with no files yet, or empties the one of that name. Returns NULL on a bad name.
 */
struct source *config_add_source(struct config *config, struct span name, struct error *error);

/* Returns NULL and fills `error` if there is none of this name. */
const struct rules *config_find_rules(const struct config *config, struct span name,
                                      struct error *error);

/* Appends a record of the settings that are fixed at the start. */
void config_add_fixed(const struct config *config, struct buffer *out);

/* Appends the keys in which `config` differs from such a record, separated by commas. */
void config_list_changes(const struct config *config, struct span fixed, struct buffer *keys);

void config_free(struct config *config);

/* Everything that a reload replaces at once: the configuration and its dictionaries.
 *
 * A catalog never changes. Each batch of requests holds a reference to the one that it started
 * with. Only one thread at a time, the loop's, takes and drops references. */
#pragma once

#include "daemon/config/config.h"

struct catalog {
    struct config config;
    struct dictionary **dictionaries; /* one for each of the configuration's sources */
    struct buffer restart_keys;       /* the changed settings that wait for a restart, as a list */
    size_t references;
};

/* Reads the configuration and every dictionary. Returns NULL on failure; else the caller owns one
 * reference. A reload refuses pipes, which have been read to their end. */
struct catalog *catalog_load(const struct flags *flags, bool is_reload, struct error *error);

/* The second half of that. It takes the configuration, even when it fails. */
struct catalog *catalog_open(struct config *config, struct error *error);

struct catalog *catalog_hold(struct catalog *catalog);
void catalog_release(struct catalog *catalog);

/* Logs what a dictionary holds, and what its lists lost. */
void catalog_log_dictionary(const char *name, const struct dictionary *dictionary);

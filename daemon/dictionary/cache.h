/* Compiled dictionaries on disk, named by a hash of what they were made from. Files appear whole
 * or not at all and never change, so they are safe to map, and daemons can share a directory. */
#pragma once

#include "daemon/dictionary/dictionary.h"

/* Returns NULL if the cache has no sound file for this key. */
struct dictionary *cache_open(const char *directory, const char *key);

/* Stores a file, making the directory if need be. */
bool cache_store(const char *directory, const char *key, struct span file, struct error *error);

/* Removes what a killed daemon left half written, and the longest unused files of a large cache. */
void cache_sweep(const char *directory);

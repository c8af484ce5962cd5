/* The default dictionary, which the build compiles and `make install` puts near the programs. */
#pragma once

#include "daemon/dictionary/source.h"

#define ENGLISH_NAME "en"
#define ENGLISH_LIST "builtin:en" /* what users write for its file */

/* The path of its file, which the caller frees. Returns NULL and fills `error` if there is none. */
char *english_find(struct error *error);

/* Whether a source is that file alone, with nothing that would change its words. */
bool english_is_all_of(const struct source *source);

/* Maps the file where it lies. That is as safe as mapping a shared library: the build, `install`
 * and package managers put a new file in its place, and never write into the old one. */
struct dictionary *english_map(const char *path, struct error *error);

/* Which of a collection's words its bans take.
 *
 * A ban that is a spelling among the words is exact, and takes only that spelling: cote leaves
 * côté. Any other is loose, and takes every spelling with the same caseless key: RATE takes râté if
 * accents are folded, and STRASSE takes straße. */
#pragma once

#include "daemon/dictionary/collection.h"

struct bans {
    struct ban *all; /* by key, then spelling, and each once */
    size_t count;
    struct span *loose; /* caseless keys, sorted, in `loose_text` */
    size_t loose_count;
    struct buffer loose_text, scratch;
};

/* Gathers the bans, and settles which are loose. They point into the collection's entries. */
void bans_init(struct bans *bans, const struct collection *collection);

bool bans_take(struct bans *bans, const struct entry *word);

/* Appends SECTION_BANNED to `all`, and EXTRA_LOOSE_BANS to `loose`. */
void bans_write(const struct bans *bans, struct buffer *all, struct buffer *loose);

void bans_free(struct bans *bans);

/* Sorts words by their trie symbols, in time that grows in step with their number. */
#pragma once

#include "daemon/dictionary/collection.h"

enum { SORT_HEAD_SYMBOLS = 12 };

struct sort_item {
    uint64_t head;    /* the sort's own: SORT_HEAD_SYMBOLS of the symbols, packed */
    uint32_t symbols; /* an offset into the pool, where each symbol plus one is ended by 0 */
    uint32_t payload;
};

/* Items with equal symbols end up together, in no set order. Returns false if the collection says
 * to stop. */
bool sort_by_symbols(struct sort_item *items, size_t count, const uint8_t *pool,
                     const struct collection *collection);

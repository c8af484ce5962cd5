/* A stem is what a path asks of a board, whichever word of its series lies on it. Of the stems of
 * a series, only those are needed that can be the only way for a board to have a word. */
#pragma once

#include "daemon/proof/arena.h"
#include "daemon/proof/placement_key.h"

struct stem {
    uint64_t key;    /* the digits of the letters that all those words share */
    uint64_t levels; /* where their other letters lie, a digit each, the first lowest */
};

/* A hash table that serves one series after another. Zero it to start. */
struct stem_table {
    struct stem_slot *slots;
    size_t capacity;
    unsigned bits;  /* it uses two to this power of its slots */
    uint64_t round; /* a slot that was filled in an earlier one is empty */
};

/* Drops stems that ask for all that another does, and lowers `count`. A board that matches one of
 * the given stems matches one that is kept. */
bool stems_thin_out(struct stem *stems, size_t *count, struct stem_table *table,
                    struct store *store);

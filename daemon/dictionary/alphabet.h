/* Chooses the symbols that stand for each letter in a trie. */
#pragma once

#include "daemon/dictionary/format.h"

/* A zeroed one is empty. */
struct alphabet {
    struct letter letters[ALPHABET_MAX];
    size_t count;
    uint8_t slots[1024]; /* a hash table of indexes into `letters`, plus one */
};

/* Returns the letter, which it adds if it is new, or NULL if the alphabet is full. */
struct letter *alphabet_find(struct alphabet *alphabet, uint32_t code_point);

/* Sorts the letters by code point, and gives the commonest ones a symbol of their own. */
void alphabet_assign_symbols(struct alphabet *alphabet);

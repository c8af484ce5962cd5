/* Finds the repeats on a word search's board: lines that spell a given word where it was not laid.
 *
 * A line is known by its cells, so a palindrome read backwards is no repeat. Nor is a line that
 * lies on another given word of which it is a part, forwards or backwards, as cat does on cats. */
#pragma once

#include "daemon/fit/straight/arrangement.h"

/* It lives in the puzzle's workspace. */
struct repeats {
    /* The repeat that was found last. */
    uint32_t word, ray;
    uint32_t cells[WORD_LETTERS_MAX + 1];
    size_t cell_count;

    const struct arrangement *arrangement;
    struct letter_node *nodes; /* a trie of the words, which may have any number of letters */
    struct spelling *spellings;
    size_t longest;
    size_t least_cells; /* shorter lines are passed over */
    bool (*note)(const struct repeats *repeats, void *context);
    void *context;
};

bool repeats_init(struct repeats *repeats, const struct arrangement *arrangement);

/* Whether another word is a part of this one only when it is read backwards. */
bool repeats_hides_backwards(const struct repeats *repeats, uint32_t word);

/* Whether a word is a part of any other, forwards or backwards. */
bool repeats_is_hidden(const struct repeats *repeats, uint32_t word);

/* Whether some repeat has this cell. It is also true once the ticks have run out. */
bool repeats_find_through(struct repeats *repeats, uint32_t cell);

/* Calls `note` for each repeat, until it returns false. It may change the board, but the scan may
 * miss what that spells. Returns whether it came to the end before that, and before the ticks did.
 */
bool repeats_scan(struct repeats *repeats,
                  bool (*note)(const struct repeats *repeats, void *context), void *context);

/* The rules of a game. One table of keys serves rules files, the wire and the client's flags.
 *
 * A word of n letters scores
 *     (points[n] + its tiles' values) * its word marks * length_factor[n], rounded down,
 *     + length_bonus[n]. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

enum {
    WORD_LETTERS_MAX = 127,
    RULES_SWAPS_MAX = 8,
    RULES_NUMBER_MAX = 1000000,
    RULES_VALUES_MAX = 255,
    RULES_DICE_BYTES = 4096,
    SCALE_STEPS_MAX = 32,
};

enum q_rule { Q_IS_QU, Q_IS_PLAIN };
enum reuse { REUSE_NEVER, REUSE_REVISIT, REUSE_REPEAT };
enum adjacency { ADJACENCY_KING, ADJACENCY_ROOK };

/* A number for each word length, written as steps: "3:1,5:2,9:18+2" is 1 from three letters, 2 from
 * five, and 18 at nine with 2 more for each further letter. */
struct scale {
    struct scale_step {
        uint32_t from, value, increase;
    } steps[SCALE_STEPS_MAX];
    uint32_t step_count;
    uint32_t at[WORD_LETTERS_MAX + 1];
};

struct letter_value {
    uint32_t letter; /* as it was written; the dictionary's folding applies later */
    uint32_t value;
};

/* Plain data: copy it freely. */
struct rules {
    uint32_t min_length, max_length;
    uint32_t q, reuse, adjacency; /* the enums above */
    uint32_t wrap;
    uint32_t swaps;
    uint32_t value_count;
    struct scale points, length_bonus;
    struct scale length_factor; /* in thousandths */
    struct letter_value values[RULES_VALUES_MAX];
    char dice[RULES_DICE_BYTES]; /* a set's name, dice parted by commas, or empty */
};

enum rule_type {
    RULE_NUMBER,
    RULE_CHOICE,
    RULE_BOOLEAN,
    RULE_SCALE,
    RULE_FACTOR,
    RULE_VALUES,
    RULE_DICE
};

struct rule_key {
    const char *name;
    enum rule_type type;
    size_t offset;
    uint32_t least, most;   /* of a number */
    const char *choices[4]; /* in the order of the enum */
    const char *help;
};

extern const struct rule_key rule_keys[];
extern const size_t rule_key_count;

/* Returns NULL if no key has this name. */
const struct rule_key *rule_key_find(struct span name);

/* Sets one key from its text on the wire. After a failure the rules are not to be used. */
bool rules_set(struct rules *rules, const struct rule_key *key, struct span value,
               struct error *error);

/* Fails if keys contradict each other. */
bool rules_check(const struct rules *rules, struct error *error);

/* Appends one key's value as rules_set reads it. */
void rules_add_value(struct buffer *out, const struct rules *rules, const struct rule_key *key);

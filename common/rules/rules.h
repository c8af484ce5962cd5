/* The rules of a game. The RULE rows of keys.def name them in rules files, on the wire and as
 * flags.
 *
 * A word of n letters scores
 *     (points[n] + its tiles' values) * its word marks * length_factor[n], rounded down,
 *     + length_bonus[n]. */
#pragma once

#include "common/protocol/keys.h"

enum {
    RULES_NUMBER_MAX = 1000000,
    RULES_VALUES_MAX = 255,
    RULES_DICE_BYTES = 4096,
    SCALE_STEPS_MAX = 32,
    SCALE_GROWTH_MAX = 100000, /* so that a value at any length fits 32 bits */
};

enum q_rule { Q_IS_QU, Q_IS_PLAIN, Q_IS_AUTO };
enum other_letters { OTHER_LETTERS_ZERO, OTHER_LETTERS_PLAIN };
enum reuse { REUSE_NEVER, REUSE_REVISIT, REUSE_REPEAT };
enum shared_words { SHARED_CANCEL, SHARED_KEEP, SHARED_UNIQUE_DOUBLE };
enum adjacency { ADJACENCY_KING, ADJACENCY_ROOK };

/* The points of the compass, clockwise from north. A set of them has a bit for each. */
enum direction { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST };
enum { NUMBER_OF_DIRECTIONS = 8, ALL_DIRECTIONS = 0xff, ROOK_DIRECTIONS = 0x55 };

/* A number for each word length, written as steps: "3:1,5:2,9:18+2" is 1 from three letters, 2 from
 * five, and 18 at nine with 2 more for each further letter. A third number makes that increase
 * grow: "4:6+4+1" gives 6, 10, 15, 21. */
struct scale {
    struct scale_step {
        uint32_t from, value, increase, growth;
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
    /* `q` is never Q_IS_AUTO. That sets `q_is_auto` and means Q_IS_QU until a dictionary says
     * otherwise, so that most requests need no copy of their rules. */
    uint32_t q;
    bool q_is_auto;
    uint32_t reuse, adjacency, other_letters; /* the enums above */
    uint32_t directions; /* of the straight lines that words follow; 0 if a path may turn */
    uint32_t wrap;
    uint32_t swaps;
    uint32_t shared_words;
    uint32_t value_count;
    struct scale points, length_bonus;
    struct scale length_factor; /* in thousandths */
    struct letter_value letter_values[RULES_VALUES_MAX];
    char dice[RULES_DICE_BYTES]; /* a set's name, dice separated by commas, or empty */
};

/* A set of rule keys. */
#define RULE_BIT(id) (UINT32_C(1) << ((id)-FIRST_RULE))
#define ALL_RULES (RULE_BIT(NUMBER_OF_KEYS) - 1)

/* The rules that are applied to a board before any search, or to a word after it. */
#define WORD_RULES                                                                                \
    (RULE_BIT(KEY_Q) | RULE_BIT(KEY_DICE) | RULE_BIT(KEY_MIN_LENGTH) | RULE_BIT(KEY_MAX_LENGTH) | \
     RULE_BIT(KEY_POINTS) | RULE_BIT(KEY_LETTER_VALUES) | RULE_BIT(KEY_LENGTH_FACTOR) |           \
     RULE_BIT(KEY_LENGTH_BONUS) | RULE_BIT(KEY_SHARED_WORDS) | RULE_BIT(KEY_OTHER_LETTERS))

/* Those that say where a path may go. */
#define MOVE_RULES (RULE_BIT(KEY_ADJACENCY) | RULE_BIT(KEY_WRAP) | RULE_BIT(KEY_REUSE))

/* Those of a game whose paths may turn. Searches, handlers and sheets each name the rules that they
 * serve, and refuse any other, so that a new rule is never ignored. */
#define GAME_RULES (WORD_RULES | MOVE_RULES | RULE_BIT(KEY_SWAPS))

/* And of one whose paths may have to be straight. */
#define LINE_RULES (GAME_RULES | RULE_BIT(KEY_DIRECTIONS))

/* The directions that are left by the rule `adjacency`. */
static inline uint32_t rules_directions(const struct rules *rules)
{
    return rules->directions &
           (rules->adjacency == ADJACENCY_ROOK ? ROOK_DIRECTIONS : ALL_DIRECTIONS);
}

/* Gives every rule its default. */
void rules_init(struct rules *rules);

/* The rule of this name, or else NUMBER_OF_KEYS. */
enum key_id rules_find_key(struct span name);

/* Sets one rule from its text on the wire. After a failure the rules are not to be used.
 * Set keys in the order of keys.def: new letter_values put other_letters back to zero. */
bool rules_set(struct rules *rules, enum key_id id, struct span value, struct error *error);

/* Fails if rules contradict each other. */
bool rules_check(const struct rules *rules, struct error *error);

/* Whether every rule in the set has its default. */
bool rules_are_default(const struct rules *rules, uint32_t set);

/* Fails, naming `user` and the rule, unless every rule outside the set has its default. */
bool rules_check_served(const struct rules *rules, uint32_t served, const char *user,
                        struct error *error);

/* Appends one rule's value as rules_set reads it. */
void rules_add_value(struct buffer *out, const struct rules *rules, enum key_id id);

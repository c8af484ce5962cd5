/* One round: its board, and the words that each player has found. Every verdict, score and path is
 * the daemon's. A function here that returns false has set the client's error. */
#pragma once

#include "client/play/connection.h"
#include "client/play/opponent.h"

struct round_settings {
    uint64_t duration; /* 0 for no clock */
    enum strength strength;
};

/* MISSED has the common words that the player lacks, the best first, and no offensive one. The
 * others are in the order in which they were found. */
enum list { LIST_MISSED, LIST_YOURS, LIST_COMPUTERS, LIST_COUNT };

struct tally {
    uint64_t words, score;
};

struct round {
    struct connection *connection;
    const struct round_settings *settings;
    struct buffer board;
    const char *day;       /* the date, if this is its board; or NULL */
    struct buffer entries; /* the player's words as a request lists them, each with its comma */
    struct opponent opponent;
    size_t opponent_found;
    uint64_t elapsed;
    size_t hints;
    bool is_over;

    /* The lines of the last `check` of the player alone, which start with the board, and of both
     * players. The lists point into them. */
    struct buffer solo, match;
    struct word_list lists[LIST_COUNT];
    uint64_t solo_score;       /* with no word shared */
    struct tally found_common; /* the same, of the common words */
    struct tally common;       /* those, and the missed ones */
};

static inline bool round_has_opponent(const struct round *round)
{
    return round->settings->strength != NO_OPPONENT;
}

static inline enum list round_list_count(const struct round *round)
{
    return round_has_opponent(round) ? LIST_COUNT : LIST_COMPUTERS;
}

/* Free it also after a failure. */
bool round_start(struct round *round, struct connection *connection,
                 const struct round_settings *settings, struct span board);
void round_free(struct round *round);

/* Judges a word, and keeps it if it counts. `verdict` gets the fields of the line about it. */
bool round_enter(struct round *round, struct span word, struct buffer *verdict);

/* Finds where the letters typed so far lie, or else the longest start of them that is on the board.
 * `path` gets the fields of that line. */
bool round_follow(struct round *round, struct span typed, struct buffer *path, bool *is_on_board);

/* Lets time pass, in which the opponent finds words. */
bool round_advance(struct round *round, uint64_t time);

/* Gives the opponent the rest of its time, and applies the rule for shared words. `reply` gets the
 * final `check`, in which the player is 0 and the computer is 1. */
bool round_finish(struct round *round, struct reply *reply);

uint64_t round_score(const struct round *round, enum list player);

/* Each appends a sentence about a finished round. The second is empty without an opponent. */
void round_add_result(const struct round *round, struct buffer *out);
void round_add_winner(const struct round *round, struct buffer *out);

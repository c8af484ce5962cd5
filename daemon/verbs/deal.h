/* What roll, fit and optimize share: the keys that say what to deal, and the lines for dealt
 * boards. */
#pragma once

#include "daemon/game/dealer.h"
#include "daemon/verbs/request.h"

/* It must not be moved. */
struct deal {
    struct dealer dealer;
    struct span seed;
    char own_seed[SEED_SIZE];
};

bool deal_start(struct deal *deal, struct request *request, size_t cell_limit);

/* The parts of deal_start, for a verb that makes its own dealer. */
struct deal_order deal_read_order(const struct request *request, size_t cell_limit);
bool deal_choose_seed(struct deal *deal, struct request *request);

/* The words of `avoid` and of `avoid_dict`. Either may be NULL. */
struct avoided {
    struct dictionary *listed; /* the caller releases it */
    const struct dictionary *named;
};

bool deal_find_avoided(struct request *request, struct avoided *avoided);

/* Appends "board BOARD rows=... columns=... score=... words=...", and no line end. */
void deal_add_board(struct buffer *out, const struct board *board, uint64_t score, uint64_t words);

/* Appends "ok boards=... seed=... dice=...", and no line end. */
void deal_add_totals(struct buffer *out, const struct deal *deal, uint64_t boards);

/* What roll and optimize share: the keys that say what to deal, and the lines for dealt boards. */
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

/* Appends "board BOARD rows=... columns=... score=... words=...", and no line end. */
void deal_add_board(struct buffer *out, const struct board *board, uint64_t score, uint64_t words);

/* Appends "ok boards=... seed=... dice=...", and no line end. */
void deal_add_totals(struct buffer *out, const struct deal *deal, uint64_t boards);

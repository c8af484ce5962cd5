/* What roll, fit and optimize share: the keys that say what to deal, and the lines for dealt
 * boards. */
#pragma once

#include "daemon/tray/avoided.h"
#include "daemon/verbs/request.h"

/* It must not be moved. */
struct seeded_tray {
    struct tray tray;
    struct span seed;
    char own_seed[SEED_SIZE];
};

bool tray_request_open(struct seeded_tray *seeded, struct request *request, size_t cell_limit);

/* The parts of tray_request_open, for a verb that makes its own tray. */
struct tray_order tray_request_order(const struct request *request, size_t cell_limit);
bool tray_request_seed(struct seeded_tray *seeded, struct request *request);

/* Reads `avoid`, `avoid_dict` and `clean`. After a success, the caller releases them. */
bool tray_request_avoided(struct request *request, bool is_clean_by_default,
                          struct avoided *avoided);

/* Appends "board BOARD rows=... columns=... score=... words=...", and no line end. */
void tray_request_add_board(struct buffer *out, const struct board *board, uint64_t score,
                            uint64_t words);

/* Appends "ok boards=... seed=... dice=...", and no line end. */
void tray_request_add_totals(struct buffer *out, const struct seeded_tray *seeded, uint64_t boards);

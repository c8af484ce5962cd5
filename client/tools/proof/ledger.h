/* What a proof has found and what it has left, and the file of --state, which keeps both.
 *
 * Files of every released format must keep opening: tests/formats/ holds one of each. */
#pragma once

#include "client/tools/proof/plan.h"
#include "client/tools/ranking.h"

enum { LEDGER_BOARDS_MAX = 1000000 };

/* Set `plan` and the goal of `found`, and zero the rest. */
struct ledger {
    struct plan *plan;
    size_t started;     /* how many of the plan's classes have been handed out */
    struct buffer rest; /* classes that came back, each after a space; the last is next */
    uint64_t microseconds;
    struct ranking found;
    size_t sorted_count; /* how many that had when it was last sorted */
};

void ledger_free(struct ledger *ledger);

/* Takes the "board" lines among these. If only the best is wanted, it raises the plan's target. */
bool ledger_add_boards(struct ledger *ledger, struct span lines, struct error *error);

/* Puts the best first, and leaves each board once. Fails if there are too many. */
bool ledger_sort(struct ledger *ledger, struct error *error);

/* A file that is missing or empty leaves the ledger as it is. Fails on that of another proof. */
bool ledger_load(struct ledger *ledger, const char *path, bool *is_loaded, struct error *error);

/* `under_way` has the classes that were handed out and are not done, in the form of `rest`. */
bool ledger_save(const struct ledger *ledger, struct span under_way, const char *path,
                 struct error *error);

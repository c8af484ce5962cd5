/* Makes a board from words, and chooses its size if the order has none. */
#pragma once

#include "daemon/fit/order.h"
#include "daemon/tray/random.h"

struct fitting {
    struct tray_order frame; /* it has no words to contain */
    struct fit_order order;  /* with 0 steps for the default */
    struct wanted_word *words;
    size_t word_count;
};

/* Leaves the board in `tray`, and sets one of `paths` for each word. Fails with ERROR_UNMET, in a
 * message that starts with "words:" if they cannot fit, and with "steps:" if the search gave up. */
bool sizing_fit(const struct fitting *fitting, struct random random, struct workspace *workspace,
                struct tray *tray, struct path *paths, struct error *error);

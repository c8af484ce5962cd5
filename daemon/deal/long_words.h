/* A long word hardly ever turns up by chance, so a board that needs one is dealt around it. */
#pragma once

#include "daemon/fit/order.h"
#include "daemon/tray/random.h"

struct long_words {
    const struct word **words;
    size_t count, capacity;
};

/* Lists words that count and have `least` letters, or a few more. It lists none if a word to
 * contain is long enough. The list lives in the tray's workspace. */
bool long_words_list(struct long_words *list, const struct tray *tray, size_t least,
                     struct random *random);

/* Like fit_place, for the tray's words and a random one of a list that is not empty. It soon gives
 * up, and then changes nothing. */
bool long_words_place(const struct long_words *list, struct tray *tray,
                      const struct avoided *avoided, struct random *random);

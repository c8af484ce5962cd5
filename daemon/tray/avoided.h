/* The words that a dealt board must not have. */
#pragma once

#include "daemon/tray/clean_list.h"
#include "daemon/tray/tray.h"

struct avoided {
    const struct dictionary *lists[2]; /* those of `avoid` and of `avoid_dict`; or NULL */
    struct clean_list offensive;       /* zeroed unless the board must be clean */
};

static inline bool avoided_wants_clean(const struct avoided *avoided)
{
    return avoided->offensive.words;
}

/* Drops a reference to each list. */
void avoided_release(struct avoided *avoided);

/* Finds a list's words on the tray's board, whatever the rules say of their length or tier. */
bool avoided_find(const struct tray *tray, const struct dictionary *avoid, unsigned wants,
                  struct solution *solution);

/* Finds at once one that is part of a word to contain, as room is of classroom. It then fails with
 * ERROR_UNMET, naming both. */
bool avoided_check_words(const struct tray *tray, const struct dictionary *avoid,
                         struct error *error);

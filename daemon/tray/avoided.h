/* The words that a dealt board must not have. */
#pragma once

#include "daemon/tray/tray.h"

/* Finds those on the tray's board, whatever the rules say of their length or tier. */
bool avoided_find(const struct tray *tray, const struct dictionary *avoid, unsigned wants,
                  struct solution *solution);

/* Finds at once one that is part of a word to contain, as room is of classroom. It then fails with
 * ERROR_UNMET, naming both. */
bool avoided_check_words(const struct tray *tray, const struct dictionary *avoid,
                         struct error *error);

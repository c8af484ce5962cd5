/* The slower way to make a walk's list, which looks at the tile under each step. It serves tiles
 * that are not simple, and tiles that are repeated. */
#pragma once

#include "daemon/search/large/walk.h"

/* `list` comes with the steps onto places that have its symbol, and `several` has those onto places
 * that have SYMBOL_SEVERAL. Replaces them with a step for each piece that can follow `slice`, which
 * is a part of the list before. */
bool spell_out(struct walk *walk, struct list *list, struct range slice, struct range several);

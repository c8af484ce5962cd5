/* Finds at once a word to avoid that is part of a word to contain, as room is of classroom. */
#pragma once

#include "daemon/game/dealer.h"

/* Fails with ERROR_UNMET, naming both, if every board that has the one must have the other. */
bool unavoidable_check(const struct dealer *dealer, const struct dictionary *avoid,
                       struct error *error);

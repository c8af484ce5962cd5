/* The sets of dice that are built in. docs/rules.md gives their sources. */
#pragma once

#include "common/base/span.h"

#define DICE_SET_NAMES "classic4, new4, big5, master5 and superbig6"

struct dice_set {
    const char *name;
    const char *dice; /* separated by commas; seeded boards depend on their order */
};

extern const struct dice_set dice_sets[];
extern const size_t dice_set_count;

/* The dice of a named set, or NULL. */
const char *dice_set_find(struct span name);

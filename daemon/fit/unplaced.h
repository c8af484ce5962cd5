/* The words for which a search has no place, so that its message can name them. */
#pragma once

#include "daemon/tray/tray.h"

enum { UNPLACED_NAMED_MAX = 32, UNPLACED_NAMES_SIZE = 340 };

struct unplaced {
    size_t count;
    uint32_t words[UNPLACED_NAMED_MAX]; /* the first of them, by their number in the tray */
};

/* Writes as many as fit, like `"cat", "dog" and 3 more`, and returns `text`. */
const char *unplaced_names(const struct unplaced *unplaced, const struct wanted_word *words,
                           char text[UNPLACED_NAMES_SIZE]);

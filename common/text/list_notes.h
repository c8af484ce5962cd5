/* What can stand beside the word in a row of a list, and how that is told from a phrase. */
#pragma once

#include "common/base/span.h"

#define SPREADSHEET_ERRORS "#N/A #DIV/0! #NAME? #NUM! #REF! #VALUE!"

/* Whether text is a rank or a count, such as 12, 1,234 or 0.5%. */
bool list_is_number(struct span text);

/* Whether text is one word, perhaps with an apostrophe or a hyphen. */
bool list_is_word(struct span text);

/* Whether text is one of `names`, which are separated by spaces, in either letter case. */
bool list_is_among(struct span text, const char *names);

/* What follows a number or a bullet, as in "12. tea" and "- tea"; or else the whole line. */
struct span notes_after_rank(struct span line);

enum note {
    NOTE_NONE,    /* one word, or a phrase such as "sea salt" */
    NOTE_COUNT,   /* "tea 30", but also "catch 22" */
    NOTE_SET_OFF, /* "TEA a drink" or "tea (hot)", but also "ICE cream" */
    NOTE_MARKED,  /* "tea - a drink" or "tea: 30" */
    NOTE_CERTAIN, /* "TEA a drink [n -S]" or "CAFE café" */
};

/* Judges the text after the first space of a trimmed line, and sets `word` to the text before. */
enum note notes_find(struct span line, struct span *word);

/* What can stand beside the word on a line of a list, and how it is told from a phrase. Each
 * function takes a trimmed line, and returns all of it if it finds nothing. */
#pragma once

#include "common/base/span.h"

/* Whether text is a rank or a count, such as 12, 1,234 or 0.5%. */
bool notes_is_number(struct span text);

/* What follows a number or a bullet, as in "12. tea" and "- tea". */
struct span notes_after_rank(struct span line);

/* What comes before a tab, a comma, a semicolon, or the space before a count. */
struct span notes_before_columns(struct span line);

/* The first word, if the rest can be nothing but a note: it ends in a part of speech, as in
 * "TEA a drink [n -S]", or it spells the word again, as in "CAFE café". */
struct span notes_before_sure_note(struct span line);

/* The same if the rest is set off from it: by letter case, as in "TEA a drink", or by punctuation,
 * as in "tea - a drink". That makes a note only where most lines have one. */
struct span notes_before_likely_note(struct span line);

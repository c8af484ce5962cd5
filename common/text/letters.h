/* What counts as a letter, and when two spellings are the same word. Word lists, boards and
 * players' words all pass through the one normaliser here. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

enum { FOLDING_KEPT_MAX = 32 };

struct folding {
    bool accents; /* é is e, and ß, œ and æ are ss, oe and ae */
    bool turkish; /* I pairs with ı, and İ with i */
    uint32_t kept_count;
    uint32_t kept[FOLDING_KEPT_MAX]; /* letters that keep their accents, in rising order */
};

/* Why no tiles can spell a text. */
enum flaw { FLAW_NONE, FLAW_APOSTROPHE, FLAW_HYPHEN, FLAW_SPACE, FLAW_DIGIT, FLAW_SYMBOL };

/* The two forms of a word. A zeroed one is ready for use, and can be used again and again. */
struct word_forms {
    struct buffer spelling; /* lower case and composed, with its accents: what is shown */
    struct buffer key;      /* folded: what is matched, one code point a letter */
};

/* Fills `forms` from valid UTF-8. They mean nothing unless the result is FLAW_NONE. */
enum flaw letters_normalize(const struct folding *folding, struct span text,
                            struct word_forms *forms);
void word_forms_free(struct word_forms *forms);

/* Sets the letters that keep their accents. Commas and spaces between them are ignored. Set
 * `turkish` first. */
bool folding_keep(struct folding *folding, struct span letters, struct error *error);

bool letter_is_letter(uint32_t code_point);
bool letter_is_mark(uint32_t code_point);

/* Whether a word is written like Paris, not like paris or PARIS. */
bool letters_are_capitalized(struct span text);

/* What counts as a letter, and when two spellings are the same word. Word lists, boards and
 * players' words all pass through the one normaliser here. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

enum { FOLDING_KEPT_MAX = 32, FOLDING_FOLDS_MAX = 64, FOLD_LETTERS_MAX = 3 };

/* A letter that matches as others. Compiled dictionaries store it as it is. */
struct letter_fold {
    uint32_t letter;
    uint32_t as[FOLD_LETTERS_MAX]; /* padded with 0 */
};

/* Plain data: copy it freely. */
struct folding {
    bool accents;      /* é is e, and ß, œ and æ are ss, oe and ae */
    bool turkish;      /* I pairs with ı, and İ with i */
    bool strips_signs; /* `accents` takes nonspacing vowel signs too, as it does in format 1 */
    uint32_t kept_count, fold_count;
    uint32_t kept[FOLDING_KEPT_MAX]; /* letters that keep their accents, in rising order */
    struct letter_fold folds[FOLDING_FOLDS_MAX]; /* in rising order */
};

/* Why no tiles can spell a text. */
enum flaw { FLAW_NONE, FLAW_APOSTROPHE, FLAW_HYPHEN, FLAW_SPACE, FLAW_DIGIT, FLAW_SYMBOL };

/* The two forms of a word. A zeroed one is ready for use, and can be used again and again. */
struct word_forms {
    struct buffer spelling; /* lower case and composed, with accents and joiners: what is shown */
    struct buffer key;      /* folded: what is matched, one code point a letter */
};

/* Fills `forms` from valid UTF-8. They mean nothing unless the result is FLAW_NONE. */
enum flaw letters_normalize(const struct folding *folding, struct span text,
                            struct word_forms *forms);

/* The same for the face of a tile, which unlike a word can start with a vowel sign. */
enum flaw letters_normalize_face(const struct folding *folding, struct span text,
                                 struct word_forms *forms);

void word_forms_free(struct word_forms *forms);

/* Whether Unicode's full case folding makes several letters of one, as it makes ss of ß. */
bool letter_folds_to_several(uint32_t letter);

/* Takes what that folding makes of such a letter off the start of `text`, if it stands there. */
bool letter_cut_caseless(struct span *text, uint32_t letter);

/* Appends a key under that folding. The result is called its caseless key. */
void letters_add_caseless(struct buffer *out, struct span key);

static inline bool folding_keeps(const struct folding *folding, uint32_t letter)
{
    for (size_t i = 0; i < folding->kept_count; i++)
        if (folding->kept[i] == letter)
            return true;
    return false;
}

static inline const struct letter_fold *folding_find(const struct folding *folding, uint32_t letter)
{
    for (size_t i = 0; i < folding->fold_count; i++)
        if (folding->folds[i].letter == letter)
            return &folding->folds[i];
    return NULL;
}

static inline void letter_fold_add(const struct letter_fold *fold, struct buffer *out)
{
    for (size_t i = 0; i < FOLD_LETTERS_MAX && fold->as[i]; i++)
        buffer_add_letter(out, fold->as[i]);
}

/* Whether one of a to z matches as something else. */
static inline bool folding_changes_ascii(const struct folding *folding)
{
    return folding->fold_count && folding->folds[0].letter < 0x80;
}

bool letter_is_letter(uint32_t code_point);
bool letter_is_mark(uint32_t code_point);

/* A mark that is part of a word's spelling as a letter is, and so can be a tile: a vowel sign,
 * virama or tone mark of the scripts of India and South-East Asia, or the voicing of kana. */
bool letter_is_sign(uint32_t code_point);

/* A lower-case letter without its accents or stroke: e for é, and l for ł. Any other, such as ß or
 * æ, is returned as it is. */
uint32_t letter_without_accents(uint32_t letter);

/* A format character, such as a joiner, a soft hyphen or a mark of direction. */
bool letter_is_invisible(uint32_t code_point);

/* Appends text without its invisible characters, but for the joiners that shape a word. */
void letters_add_visible(struct buffer *out, struct span text);

/* Appends valid UTF-8 without the spaces, hyphens, apostrophes and full stops that a puzzle leaves
 * out, and without invisible characters. */
void letters_add_bare(struct buffer *out, struct span text);

/* Orders spellings by code point, as if they had no joiners. */
int letters_compare_spellings(struct span a, struct span b);

/* Whether a word is written like Paris, not like paris or PARIS. */
bool letters_are_capitalized(struct span text);

/* Whether text has a capital, and no letter that is not one. */
bool letters_are_capitals(struct span text);

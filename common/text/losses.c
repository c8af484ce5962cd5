#include "common/text/losses.h"

#include "common/text/list_layout.h"

enum { A_FEW = 3 };

static const struct {
    const char *token, *cause, *way_out;
} reasons[SKIP_COUNT] = {
    [FLAW_APOSTROPHE] = {"apostrophe", "hold an apostrophe", "remove those lines"},
    [FLAW_HYPHEN] = {"hyphen", "hold a hyphen", "remove those lines, or the hyphens"},
    [FLAW_SPACE] = {"space", "hold a space",
                    "give --column 1 if only the first word of a line counts, or else put one on "
                    "each, as with: " SPLIT_COMMAND},
    [FLAW_DIGIT] = {"digit", "hold a digit", "put one bare word on each line, or give --column"},
    [FLAW_SYMBOL] = {"symbol", "hold a sign that is no letter",
                     "put one bare word on each line, or give --column"},
    [SKIP_TOO_LONG] = {"too-long", "have more than 127 letters", "put one word on each line"},
    [SKIP_CAPITALIZED] = {"capitalized", "begin with a capital", "turn skip_capitalized off"},
    [SKIP_ACRONYM] = {.token = "acronym"},
    [SKIP_BANNED] = {.token = "banned"},
};

const char *skip_token(enum skip reason)
{
    return reasons[reason].token;
}

enum skip skip_from_token(struct span token)
{
    size_t reason = SKIP_COUNT - 1;
    while (reason > SKIP_NONE && !span_is(token, reasons[reason].token))
        reason--;
    return (enum skip)reason;
}

/* Adds up the reasons from `first` to SKIP_TOO_LONG, and finds the commonest. */
static size_t count_unspellable(const struct losses *losses, size_t first, size_t *worst)
{
    size_t lost = 0;
    *worst = first;
    for (size_t reason = first; reason <= SKIP_TOO_LONG; reason++) {
        lost += losses->counts[reason];
        if (losses->counts[reason] > losses->counts[*worst])
            *worst = reason;
    }
    return lost;
}

bool losses_check(const struct losses *losses, const char *name, struct error *error)
{
    size_t worst = 0;
    size_t lost = count_unspellable(losses, FLAW_APOSTROPHE, &worst);
    /* What the user asked to leave out counts only when it alone is most of the list. */
    if (losses->counts[SKIP_CAPITALIZED] * 2 > losses->entries) {
        worst = SKIP_CAPITALIZED;
        lost += losses->counts[SKIP_CAPITALIZED];
    }
    if (lost * 2 <= losses->entries)
        return true;
    error_format(error, ERROR_BAD_WORDS,
                 "%zu of %zu entries would be skipped, most because they %s, like \"%.*s\"; %s",
                 lost, losses->entries, reasons[worst].cause, SHOWN(losses->first[worst]),
                 reasons[worst].way_out);
    return name && FAIL_AT(error, "%s:%zu: ", name, losses->first_line[worst]);
}

bool losses_are_surprising(const struct losses *losses, const char *name, struct error *warning)
{
    size_t worst = 0;
    size_t lost = count_unspellable(losses, FLAW_SPACE, &worst);
    if (lost <= A_FEW)
        return false;
    error_format(warning, ERROR_BAD_WORDS,
                 "%s: %zu entries are skipped, most because they %s, like \"%.*s\"", name, lost,
                 reasons[worst].cause, SHOWN(losses->first[worst]));
    return true;
}

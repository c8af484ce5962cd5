#include "common/text/losses.h"

#include "common/base/utf8.h"

#include <stdio.h>

static const struct {
    const char *token, *cause, *way_out;
} reasons[SKIP_COUNT] = {
    [FLAW_APOSTROPHE] = {"apostrophe", "hold an apostrophe", "remove those lines"},
    [FLAW_HYPHEN] = {"hyphen", "hold a hyphen", "remove those lines, or the hyphens"},
    [FLAW_SPACE] = {"space", "hold a space", SPLIT_ADVICE},
    [FLAW_DIGIT] = {"digit", "hold a digit", "put one bare word on each line"},
    [FLAW_SYMBOL] = {"symbol", "hold a sign that is no letter", "put one bare word on each line"},
    [SKIP_TOO_LONG] = {"too-long", "have more than 127 letters", "put one word on each line"},
    [SKIP_CAPITALIZED] = {"capitalized", "begin with a capital", "turn skip_capitalized off"},
    [SKIP_ACRONYM] = {.token = "acronym"},
    [SKIP_BANNED] = {.token = "banned"},
    [OMIT_TITLE] = {.token = "title"},
    [OMIT_HEADER] = {.token = "header"},
    [OMIT_NOTE] = {.token = "note"},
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

const char *skip_cause(enum skip reason)
{
    return reasons[reason].cause;
}

void tally_add(struct tally *tally, size_t line, struct span text)
{
    if (tally->count++)
        return;
    text.size = size_min(text.size, sizeof tally->example - 1);
    text.size = utf8_valid_size(text);
    snprintf(tally->example, sizeof tally->example, "%.*s", WHOLE(text));
    tally->line = line;
}

size_t losses_count_unspellable(const struct losses *losses, enum flaw first, enum skip *commonest)
{
    size_t lost = 0;
    *commonest = (enum skip)first;
    for (enum skip reason = *commonest; reason <= SKIP_TOO_LONG; reason++) {
        lost += losses->of[reason].count;
        if (losses->of[reason].count > losses->of[*commonest].count)
            *commonest = reason;
    }
    return lost;
}

bool losses_check(const struct losses *losses, const char *name, bool takes_column,
                  struct error *error)
{
    enum skip worst = SKIP_NONE;
    size_t lost = losses_count_unspellable(losses, FLAW_APOSTROPHE, &worst);
    /* What the user asked to leave out counts only when it alone is most of the list. */
    if (losses->of[SKIP_CAPITALIZED].count * 2 > losses->entries) {
        worst = SKIP_CAPITALIZED;
        lost += losses->of[SKIP_CAPITALIZED].count;
    }
    if (lost * 2 <= losses->entries)
        return true;
    const char *cause = losses->of[worst].example[0] ? reasons[worst].cause : "are empty cells";
    const bool column_helps =
        takes_column && worst >= (enum skip)FLAW_SPACE && worst < SKIP_TOO_LONG;
    error_format(error, ERROR_BAD_WORDS,
                 "%zu of %zu entries would be skipped, most because they %s, like \"%s\"; %s%s",
                 lost, losses->entries, cause, losses->of[worst].example,
                 column_helps ? "choose the words' place in a row with --column, or else " : "",
                 reasons[worst].way_out);
    return name && FAIL_AT(error, "%s:%zu: ", name, losses->of[worst].line);
}

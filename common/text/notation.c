#include "common/text/notation.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <ctype.h>
#include <strings.h>

#define DOTTED_CIRCLE "\u25cc" /* which a sign is shown on when it has no letter */

static bool joins_letter(uint32_t code_point)
{
    return letter_is_mark(code_point) || letter_is_invisible(code_point);
}

struct span notation_next_tile(struct span *rest)
{
    struct span tile = *rest;
    if (utf8_next(rest) == '(') {
        size_t size = 0;
        while (size < rest->size && !span_has(span_of("()/"), rest->data[size]))
            size++;
        *rest = span_after(*rest, size + (size < rest->size && rest->data[size] == ')'));
    } else {
        for (struct span next = *rest; next.size && joins_letter(utf8_next(&next));)
            *rest = next;
    }
    tile.size -= rest->size;
    return tile;
}

size_t notation_count_tiles(struct span text)
{
    size_t count = 0;
    for (; text.size; count++)
        notation_next_tile(&text);
    return count;
}

uint32_t notation_square_side(size_t count)
{
    size_t side = 0;
    while (side * side < count)
        side++;
    return side * side == count ? (uint32_t)side : 0;
}

static bool is_quote(uint32_t code_point)
{
    return code_point == '"' || code_point == '\'' || code_point == 0x2018 ||
           code_point == 0x2019 || code_point == 0x201c || code_point == 0x201d;
}

static bool is_separator(uint32_t code_point)
{
    return code_point == ',' || code_point == ';' || utf8_is_space(code_point);
}

bool notation_next_group(struct span *rest, struct span *group, size_t *fences)
{
    *fences = 0;
    for (struct span next = *rest; next.size; *rest = next) {
        uint32_t code_point = utf8_next(&next);
        if (!is_separator(code_point) && !is_quote(code_point))
            break;
        *fences += code_point == ',' || code_point == ';' || code_point == '\t';
    }
    *group = (struct span){rest->data, 0};
    for (struct span next = *rest; next.size; *rest = next) {
        uint32_t code_point = utf8_next(&next);
        if (is_separator(code_point))
            break;
        if (!is_quote(code_point))
            group->size = (size_t)(next.data - group->data);
    }
    return group->size > 0;
}

size_t notation_count_groups(struct span text)
{
    size_t count = 0;
    size_t fences = 0;
    for (struct span group; notation_next_group(&text, &group, &fences);)
        count++;
    return count;
}

static bool ends_in_bonus(struct span group)
{
    static const char *const marks[] = {"dl", "tl", "dw", "tw", "2l", "3l", "2w", "3w"};
    for (size_t i = 0; group.size > 2 && i < COUNT_OF(marks); i++)
        if (strncasecmp(group.data + group.size - 2, marks[i], 2) == 0)
            return !span_has(group, ':');
    return false;
}

bool notation_is_one_tile(struct span group)
{
    if (span_has(group, '(') || group.size < 3)
        return false;
    return span_has(group, ':') ||
           (ends_in_bonus(group) && isdigit((uint8_t)group.data[group.size - 2]));
}

bool notation_is_bare(struct span group)
{
    for (size_t i = 0; i < group.size; i++)
        if (span_has(span_of("(:-|"), group.data[i]))
            return false;
    return !ends_in_bonus(group);
}

/* Other games' signs for a blocked cell and a wildcard. */
static struct span in_our_signs(struct span face)
{
    if (span_is(face, "#") || span_is(face, "_"))
        return span_of(".");
    if (span_is(face, "*"))
        return span_of("?");
    return span_starts(face, DOTTED_CIRCLE) && face.size > strlen(DOTTED_CIRCLE)
               ? span_after(face, strlen(DOTTED_CIRCLE))
               : face;
}

static void add_bonuses(struct buffer *out, struct span bonuses)
{
    for (; bonuses.size; bonuses = span_after(bonuses, 2)) {
        char factor = bonuses.data[0];
        buffer_printf(out, ":%c%c", factor == '2' ? 'd' : (factor == '3' ? 't' : factor),
                      bonuses.data[1]);
    }
}

void notation_add_group(struct buffer *out, struct span group, bool q_is_qu)
{
    group = in_our_signs(group);
    /* Without brackets, a sign would join the tile before it. */
    if (notation_count_tiles(group) == 1 &&
        !joins_letter(utf8_next(&(struct span){group.data, group.size}))) {
        buffer_add_span(out, group);
        return;
    }
    struct span letters = group;
    while (ends_in_bonus(letters))
        letters.size -= 2;
    struct span marks = letters;
    struct span face = span_cut(&marks, ':');
    buffer_add_byte(out, '(');
    buffer_add_span(out, in_our_signs(face));
    if (q_is_qu && (span_is(letters, "q") || span_is(letters, "Q")))
        buffer_add_byte(out, 'u');
    buffer_add_span(out, span_after(letters, face.size));
    add_bonuses(out, span_after(group, letters.size));
    buffer_add_byte(out, ')');
}

#include "common/rules.h"

#include "common/letters.h"
#include "common/presets.h"
#include "common/text.h"
#include "common/wire.h"

#include <stdlib.h>
#include <utf8proc.h>

#define KEY(field, kind) .name = #field, .type = (kind), .offset = offsetof(struct rules, field)

const struct rule_key rule_keys[] = {
    {KEY(min_length, RULE_NUMBER), .least = 1, .most = WORD_LETTERS_MAX,
     .help = "the fewest letters in a word"},
    {KEY(max_length, RULE_NUMBER), .least = 1, .most = WORD_LETTERS_MAX,
     .help = "the most letters in a word"},
    {KEY(q, RULE_CHOICE), .choices = {"qu", "q"}, .help = "what a q tile spells: qu or q"},
    {KEY(reuse, RULE_CHOICE), .choices = {"never", "revisit", "repeat"},
     .help = "using a tile again: never, revisit (not twice running) or repeat"},
    {KEY(adjacency, RULE_CHOICE), .choices = {"king", "rook"},
     .help = "king (8 neighbours) or rook (4)"},
    {KEY(wrap, RULE_BOOLEAN), .help = "true joins opposite edges"},
    {KEY(swaps, RULE_NUMBER), .least = 0, .most = RULES_SWAPS_MAX,
     .help = "how many tiles of a word may stand for another letter"},
    {KEY(points, RULE_SCALE), .help = "points from each length on, as 3:1,5:2,9:18+2, or none"},
    {.name = "letter_values",
     .type = RULE_VALUES,
     .help = "what letters add to the points, as aeio:1,dg:2, or none"},
    {KEY(length_factor, RULE_FACTOR),
     .help = "a factor from each length on, as 5:1.5,6:2, or none"},
    {KEY(length_bonus, RULE_SCALE), .help = "points added last, by length, as 5:5+5, or none"},
    {KEY(dice, RULE_DICE), .help = "a set of dice by name, or their faces, as aaeegn,himn(qu)u"},
};
const size_t rule_key_count = COUNT_OF(rule_keys);

const struct rule_key *rule_key_find(struct span name)
{
    for (size_t i = 0; i < rule_key_count; i++)
        if (span_is(name, rule_keys[i].name))
            return &rule_keys[i];
    return NULL;
}

static bool parse_number(struct span text, uint32_t least, uint32_t most, uint32_t *number)
{
    uint64_t value = 0;
    if (!span_to_number(text, &value) || value < least || value > most)
        return false;
    *number = (uint32_t)value;
    return true;
}

static bool parse_amount(struct span text, bool is_factor, uint32_t *amount)
{
    uint64_t value = 0;
    if (!is_factor)
        return parse_number(text, 0, RULES_NUMBER_MAX, amount);
    if (!span_to_thousandths(text, &value) || value > RULES_NUMBER_MAX)
        return false;
    *amount = (uint32_t)value;
    return true;
}

static int compare_steps(const void *a, const void *b)
{
    return (int)((const struct scale_step *)a)->from - (int)((const struct scale_step *)b)->from;
}

static bool parse_scale(struct scale *scale, struct span text, bool is_factor)
{
    scale->step_count = 0;
    for (struct span item; wire_next_item(&text, &item);) {
        struct scale_step step = {0};
        if (scale->step_count == SCALE_STEPS_MAX ||
            !parse_number(span_cut(&item, ':'), 1, WORD_LETTERS_MAX, &step.from) ||
            !parse_amount(span_cut(&item, '+'), is_factor, &step.value) ||
            (item.data && !parse_amount(item, is_factor, &step.increase)))
            return false;
        scale->steps[scale->step_count++] = step;
    }
    qsort(scale->steps, scale->step_count, sizeof *scale->steps, compare_steps);

    struct scale_step step = {.value = is_factor ? 1000 : 0};
    size_t next = 0;
    for (uint32_t length = 0; length <= WORD_LETTERS_MAX; length++) {
        if (next < scale->step_count && scale->steps[next].from == length)
            step = scale->steps[next++];
        scale->at[length] = step.value + step.increase * (length - step.from);
    }
    return next == scale->step_count; /* a length given twice stops the walk */
}

static bool add_values(struct rules *rules, struct span letters, uint32_t value)
{
    uint8_t *composed = NULL;
    utf8proc_ssize_t size = utf8proc_map(
        (const uint8_t *)letters.data, (utf8proc_ssize_t)letters.size, &composed, UTF8PROC_COMPOSE);
    bool ok = size > 0;
    for (struct span rest = {(char *)composed, (size_t)size}; ok && rest.size;) {
        uint32_t letter = text_next(&rest);
        ok = (letter_is_letter(letter) || letter_is_mark(letter)) &&
             rules->value_count < RULES_VALUES_MAX;
        for (size_t i = 0; ok && i < rules->value_count; i++)
            ok = rules->values[i].letter != letter;
        if (ok)
            rules->values[rules->value_count++] = (struct letter_value){letter, value};
    }
    free(composed);
    return ok;
}

static bool parse_values(struct rules *rules, struct span text)
{
    rules->value_count = 0;
    for (struct span item; wire_next_item(&text, &item);) {
        struct span letters = span_cut(&item, ':');
        uint32_t value = 0;
        if (!parse_amount(item, false, &value) || !add_values(rules, letters, value))
            return false;
    }
    return true;
}

static bool set_dice(struct rules *rules, struct span text, struct error *error)
{
    if (text.size >= sizeof rules->dice)
        return FAIL(error, ERROR_BAD_VALUE, "dice take at most %zu bytes", sizeof rules->dice - 1);
    if (text.size && !span_has(text, ',') && !dice_set_find(text))
        return FAIL(error, ERROR_BAD_VALUE,
                    "no set of dice is called \"%.*s\"; there are " DICE_SET_NAMES, SHOWN(text));
    if (!wire_is_value(text))
        return FAIL(error, ERROR_BAD_VALUE, "dice are written as in aaeegn,himn(qu)u");
    memcpy(rules->dice, text.data, text.size);
    rules->dice[text.size] = '\0';
    return true;
}

static bool parse_choice(const struct rule_key *key, struct span text, uint32_t *choice)
{
    for (uint32_t i = 0; key->choices[i]; i++) {
        if (text.size == strlen(key->choices[i]) &&
            strncasecmp(text.data, key->choices[i], text.size) == 0) {
            *choice = i;
            return true;
        }
    }
    return false;
}

bool rules_set(struct rules *rules, const struct rule_key *key, struct span value,
               struct error *error)
{
    void *field = (char *)rules + key->offset;
    struct span list = span_is(value, "none") ? span_of("") : value;
    bool boolean = false;
    bool ok = false;
    if (value.size == 0)
        return FAIL(error, ERROR_BAD_VALUE, "%s has no value; give %s", key->name, key->help);
    switch (key->type) {
    case RULE_NUMBER:
        return parse_number(value, key->least, key->most, field) ||
               FAIL(error, ERROR_BAD_VALUE, "%s takes a number from %u to %u, not \"%.*s\"",
                    key->name, key->least, key->most, SHOWN(value));
    case RULE_CHOICE:
        ok = parse_choice(key, value, field);
        break;
    case RULE_BOOLEAN:
        ok = span_to_boolean(value, &boolean);
        *(uint32_t *)field = boolean;
        break;
    case RULE_SCALE:
    case RULE_FACTOR:
        ok = parse_scale(field, list, key->type == RULE_FACTOR);
        break;
    case RULE_VALUES:
        ok = parse_values(rules, list);
        break;
    case RULE_DICE:
        return set_dice(rules, list, error);
    }
    bool is_list = key->type != RULE_CHOICE && key->type != RULE_BOOLEAN;
    return ok || FAIL(error, ERROR_BAD_VALUE, "%s cannot be \"%.*s\" (%s%s)", key->name,
                      SHOWN(value), key->help, is_list ? "; give each entry once" : "");
}

bool rules_check(const struct rules *rules, struct error *error)
{
    return rules->min_length <= rules->max_length ||
           FAIL(error, ERROR_BAD_VALUE, "min_length (%u) is above max_length (%u)",
                rules->min_length, rules->max_length);
}

static void add_scale(struct buffer *out, const struct scale *scale, bool is_factor)
{
    uint64_t unit = is_factor ? 1 : 1000;
    for (size_t i = 0; i < scale->step_count; i++) {
        const struct scale_step *step = &scale->steps[i];
        buffer_printf(out, "%s%u:", i ? "," : "", step->from);
        buffer_add_thousandths(out, step->value * unit);
        if (step->increase) {
            buffer_add_byte(out, '+');
            buffer_add_thousandths(out, step->increase * unit);
        }
    }
}

static void add_letter_values(struct buffer *out, const struct rules *rules)
{
    for (size_t i = 0; i < rules->value_count; i++) {
        bool last = i + 1 == rules->value_count;
        buffer_add_letter(out, rules->values[i].letter);
        if (last || rules->values[i + 1].value != rules->values[i].value)
            buffer_printf(out, ":%u%s", rules->values[i].value, last ? "" : ",");
    }
}

void rules_add_value(struct buffer *out, const struct rules *rules, const struct rule_key *key)
{
    const void *field = (const char *)rules + key->offset;
    size_t start = out->size;
    switch (key->type) {
    case RULE_NUMBER:
        buffer_add_number(out, *(const uint32_t *)field);
        break;
    case RULE_CHOICE:
        buffer_add_text(out, key->choices[*(const uint32_t *)field]);
        break;
    case RULE_BOOLEAN:
        buffer_add_text(out, *(const uint32_t *)field ? "true" : "false");
        break;
    case RULE_SCALE:
    case RULE_FACTOR:
        add_scale(out, field, key->type == RULE_FACTOR);
        break;
    case RULE_VALUES:
        add_letter_values(out, rules);
        break;
    case RULE_DICE:
        buffer_add_text(out, rules->dice);
        break;
    }
    if (out->size == start)
        buffer_add_text(out, "none");
}

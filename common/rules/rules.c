#include "common/rules/rules.h"

#include <strings.h>

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice.h"
#include "common/text/letters.h"

#include <stdlib.h>
#include <utf8proc.h>

static_assert(NUMBER_OF_KEYS - FIRST_RULE < 32, "a set of rules fits 32 bits");

static const size_t offsets[NUMBER_OF_KEYS] = {
#define KEY(...)
#define RULE(ID, name, ...) [KEY_##ID] = offsetof(struct rules, name),
#include "common/protocol/keys.def"
#undef KEY
#undef RULE
};

static const void *rule_in(const struct rules *rules, enum key_id id)
{
    assert(id >= FIRST_RULE && id < NUMBER_OF_KEYS);
    return (const char *)rules + offsets[id];
}

enum key_id rules_find_key(struct span name)
{
    enum key_id id = key_find(VERB_RULES, name);
    return id >= FIRST_RULE ? id : NUMBER_OF_KEYS;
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
            (item.data && !parse_amount(span_cut(&item, '+'), is_factor, &step.increase)) ||
            (item.data && !parse_amount(item, is_factor, &step.growth)) ||
            step.growth > SCALE_GROWTH_MAX)
            return false;
        scale->steps[scale->step_count++] = step;
    }
    qsort(scale->steps, scale->step_count, sizeof *scale->steps, compare_steps);

    struct scale_step step = {.value = is_factor ? 1000 : 0};
    size_t next = 0;
    for (uint32_t length = 0; length <= WORD_LETTERS_MAX; length++) {
        if (next < scale->step_count && scale->steps[next].from == length)
            step = scale->steps[next++];
        scale->at[length] = step.value;
        step.value += step.increase;
        step.increase += step.growth;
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
        uint32_t letter = utf8_next(&rest);
        ok = (letter_is_letter(letter) || letter_is_mark(letter)) &&
             rules->value_count < RULES_VALUES_MAX;
        for (size_t i = 0; ok && i < rules->value_count; i++)
            ok = rules->letter_values[i].letter != letter;
        if (ok)
            rules->letter_values[rules->value_count++] = (struct letter_value){letter, value};
    }
    free(composed);
    return ok;
}

static bool parse_values(struct rules *rules, struct span text)
{
    rules->value_count = 0;
    rules->other_letters = OTHER_LETTERS_ZERO;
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

static const char *const direction_names[NUMBER_OF_DIRECTIONS] = {"n", "ne", "e", "se",
                                                                  "s", "sw", "w", "nw"};

static bool is_named(struct span text, const char *name)
{
    return text.size == strlen(name) && strncasecmp(text.data, name, text.size) == 0;
}

static bool parse_directions(uint32_t *directions, struct span list)
{
    *directions = is_named(list, "straight") ? ALL_DIRECTIONS : 0;
    if (*directions || is_named(list, "any"))
        return true;
    for (struct span item; wire_next_item(&list, &item);) {
        size_t direction = 0;
        while (direction < NUMBER_OF_DIRECTIONS && !is_named(item, direction_names[direction]))
            direction++;
        if (direction == NUMBER_OF_DIRECTIONS)
            return false;
        *directions |= UINT32_C(1) << direction;
    }
    return *directions;
}

static void add_directions(struct buffer *out, uint32_t directions)
{
    const char *lead = "";
    if (directions == 0 || directions == ALL_DIRECTIONS) {
        buffer_add_text(out, directions ? "straight" : "any");
        return;
    }
    for (; directions; directions &= directions - 1, lead = ",")
        buffer_printf(out, "%s%s", lead, direction_names[__builtin_ctz(directions)]);
}

bool rules_set(struct rules *rules, enum key_id id, struct span value, struct error *error)
{
    const struct key *key = &key_table[id];
    void *rule = (void *)rule_in(rules, id);
    struct span list = span_is(value, "none") ? span_of("") : value;
    uint64_t number = 0;
    bool ok = false;
    if (value.size == 0)
        return FAIL(error, ERROR_BAD_VALUE, "%s has no value; give %s", key->name, key->help);
    switch (key->type) {
    case TYPE_SCALE:
    case TYPE_FACTOR:
        ok = parse_scale(rule, list, key->type == TYPE_FACTOR);
        break;
    case TYPE_VALUES:
        ok = parse_values(rules, list);
        break;
    case TYPE_DIRECTIONS:
        ok = parse_directions(rule, value);
        break;
    case TYPE_DICE:
        return set_dice(rules, list, error);
    default:
        ok = key_parse(key, value, &number, error);
        if (id == KEY_Q) {
            rules->q_is_auto = number == Q_IS_AUTO;
            number = rules->q_is_auto ? Q_IS_QU : number;
        }
        *(uint32_t *)rule = (uint32_t)number;
        return ok;
    }
    return ok || FAIL(error, ERROR_BAD_VALUE, "%s cannot be \"%.*s\" (%s; give each entry once)",
                      key->name, SHOWN(value), key->help);
}

void rules_init(struct rules *rules)
{
    *rules = (struct rules){0};
    for (enum key_id id = FIRST_RULE; id < NUMBER_OF_KEYS; id++) {
        void *rule = (void *)rule_in(rules, id);
        if (key_table[id].type < TYPE_TEXT)
            *(uint32_t *)rule = (uint32_t)key_table[id].initial;
        else if (key_table[id].type == TYPE_FACTOR)
            parse_scale(rule, span_of(""), true);
    }
}

static bool is_default(const struct rules *rules, enum key_id id)
{
    switch (key_table[id].type) {
    case TYPE_SCALE:
    case TYPE_FACTOR:
        return ((const struct scale *)rule_in(rules, id))->step_count == 0;
    case TYPE_VALUES:
        return rules->value_count == 0;
    case TYPE_DICE:
        return !rules->dice[0];
    default:
        return *(const uint32_t *)rule_in(rules, id) == key_table[id].initial;
    }
}

bool rules_are_default(const struct rules *rules, uint32_t set)
{
    for (; set; set &= set - 1)
        if (!is_default(rules, FIRST_RULE + (enum key_id)__builtin_ctz(set)))
            return false;
    return true;
}

bool rules_check_served(const struct rules *rules, uint32_t served, const char *user,
                        struct error *error)
{
    for (uint32_t rest = ALL_RULES & ~served; rest; rest &= rest - 1) {
        const enum key_id id = FIRST_RULE + (enum key_id)__builtin_ctz(rest);
        if (!is_default(rules, id))
            return FAIL(error, ERROR_BAD_VALUE, "%s cannot follow the rule %s", user,
                        key_table[id].name);
    }
    return true;
}

bool rules_check(const struct rules *rules, struct error *error)
{
    if (rules->directions && (rules->swaps || rules->reuse != REUSE_NEVER))
        return FAIL(error, ERROR_BAD_VALUE, "straight lines (the rule directions) allow no %s",
                    rules->swaps ? "swaps" : "reuse");
    if (rules->directions && !rules_directions(rules))
        return FAIL(error, ERROR_BAD_VALUE, "adjacency=rook leaves none of the directions");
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
        if (step->increase || step->growth) {
            buffer_add_byte(out, '+');
            buffer_add_thousandths(out, step->increase * unit);
        }
        if (step->growth) {
            buffer_add_byte(out, '+');
            buffer_add_thousandths(out, step->growth * unit);
        }
    }
}

static void add_letter_values(struct buffer *out, const struct rules *rules)
{
    for (size_t i = 0; i < rules->value_count; i++) {
        bool last = i + 1 == rules->value_count;
        buffer_add_letter(out, rules->letter_values[i].letter);
        if (last || rules->letter_values[i + 1].value != rules->letter_values[i].value)
            buffer_printf(out, ":%u%s", rules->letter_values[i].value, last ? "" : ",");
    }
}

void rules_add_value(struct buffer *out, const struct rules *rules, enum key_id id)
{
    const void *rule = rule_in(rules, id);
    const bool is_auto = id == KEY_Q && rules->q_is_auto;
    size_t start = out->size;
    switch (key_table[id].type) {
    case TYPE_CHOICE:
        buffer_add_text(out, key_table[id].choices[is_auto ? Q_IS_AUTO : *(const uint32_t *)rule]);
        break;
    case TYPE_BOOLEAN:
        buffer_add_text(out, *(const uint32_t *)rule ? "true" : "false");
        break;
    case TYPE_SCALE:
    case TYPE_FACTOR:
        add_scale(out, rule, key_table[id].type == TYPE_FACTOR);
        break;
    case TYPE_VALUES:
        add_letter_values(out, rules);
        break;
    case TYPE_DIRECTIONS:
        add_directions(out, rules->directions);
        break;
    case TYPE_DICE:
        buffer_add_text(out, rules->dice);
        break;
    default:
        buffer_add_number(out, *(const uint32_t *)rule);
    }
    if (out->size == start)
        buffer_add_text(out, "none");
}

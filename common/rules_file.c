#include "common/rules_file.h"

#include "common/notation.h"
#include "common/presets.h"
#include "common/text.h"
#include "common/wire.h"

bool rules_name_is_file(const char *name)
{
    struct span text = span_of(name);
    return span_has(text, '/') || span_ends(text, ".yaml") || span_ends(text, ".yml");
}

/* Appends a scalar without the spaces that people put around punctuation. */
static void add_tight(struct buffer *out, struct span text)
{
    const struct span punctuation = span_of(",:+");
    bool after_word = false;
    for (struct span word; wire_next(&text, &word);) {
        if (after_word && !span_has(punctuation, word.data[0]))
            buffer_add_byte(out, ' ');
        buffer_add_span(out, word);
        after_word = !span_has(punctuation, word.data[word.size - 1]);
    }
}

/* A die is its faces run together, or parted by spaces as in "H I M N Qu U". */
static void add_die(struct buffer *out, struct span die)
{
    if (!span_has(die, ' ')) {
        buffer_add_span(out, die);
        return;
    }
    for (struct span face; wire_next(&die, &face);)
        notation_add_group(out, face, false);
}

/* Appends a value in wire form. Lists and maps become items parted by commas. */
static bool flatten(const struct item *item, const struct rule_key *key, struct buffer *out,
                    struct error *error)
{
    bool takes_many =
        key->type != RULE_NUMBER && key->type != RULE_CHOICE && key->type != RULE_BOOLEAN;
    if (item->kind == ITEM_SCALAR || !takes_many) {
        if (!item_expect(item, ITEM_SCALAR, error))
            return false;
        add_tight(out, text_trim(span_of(item->text)));
        return true;
    }
    for (size_t i = 0; i < item->count; i++) {
        const struct item *child = &item->children[i];
        if (!item_expect(child, ITEM_SCALAR, error))
            return false;
        if (child->key)
            buffer_printf(out, "%s:", child->key);
        if (key->type == RULE_DICE)
            add_die(out, text_trim(span_of(child->text)));
        else
            add_tight(out, span_of(child->text));
        if (i + 1 < item->count || item->count == 1)
            buffer_add_byte(out, ',');
    }
    if (item->count == 0)
        buffer_add_text(out, "none");
    return true;
}

static bool set_key(const struct item *item, struct rules *rules, struct error *error)
{
    const struct rule_key *key = rule_key_find(span_of(item->key));
    if (!key) {
        struct suggestion suggestion = {.typed = span_of(item->key)};
        suggestion_offer(&suggestion, "extends");
        for (size_t i = 0; i < rule_key_count; i++)
            suggestion_offer(&suggestion, rule_keys[i].name);
        error_format(error, ERROR_UNKNOWN_KEY, "unknown key \"%s\"%s", item->key, suggestion.text);
        return FAIL_IN(error, item);
    }
    struct buffer value = {0};
    bool ok = flatten(item, key, &value, error) &&
              (rules_set(rules, key, buffer_span(&value), error) || FAIL_IN(error, item));
    buffer_free(&value);
    return ok;
}

bool rules_from_item(const struct item *map, struct rules *rules, struct error *error)
{
    const struct item *extends = item_find(map, "extends");
    if (!item_expect(map, ITEM_MAP, error) ||
        (extends && !item_expect(extends, ITEM_SCALAR, error)))
        return false;
    if (!preset_load(span_of(extends ? extends->text : PRESET_DEFAULT), rules, error))
        return FAIL_IN(error, extends ? extends : map);
    for (size_t i = 0; i < map->count; i++)
        if (&map->children[i] != extends && !set_key(&map->children[i], rules, error))
            return false;
    return rules_check(rules, error) || FAIL_IN(error, map);
}

bool rules_from_file(const char *path, struct rules *rules, struct error *error)
{
    struct item root;
    bool ok = document_read(path, &root, error) && rules_from_item(&root, rules, error);
    document_free(&root);
    return ok;
}

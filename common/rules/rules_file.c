#include "common/rules/rules_file.h"

#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice_file.h"
#include "common/rules/presets.h"
#include "common/text/notation.h"

#include <stdlib.h>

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

/* A die is its faces run together, or separated by spaces as in "H I M N Qu U". */
static void add_die(struct buffer *out, struct span die)
{
    if (!span_has(die, ' ')) {
        buffer_add_span(out, die);
        return;
    }
    for (struct span face; wire_next(&die, &face);)
        notation_add_group(out, face, false);
}

static bool add_dice_file(const struct yaml_item *item, struct buffer *out, struct error *error)
{
    char *path = file_beside(item->file, item->text);
    bool ok = dice_from_file(path, 0, out, error) || FAIL_IN(error, item);
    free(path);
    return ok;
}

/* Appends a value in wire form. Lists and maps become items separated by commas. */
static bool flatten(const struct yaml_item *item, const struct key *key, struct buffer *out,
                    struct error *error)
{
    bool takes_many = key->type > TYPE_TEXT;
    if (item->kind == ITEM_SCALAR || !takes_many) {
        if (!yaml_item_expect(item, ITEM_SCALAR, error))
            return false;
        add_tight(out, utf8_trim(span_of(item->text)));
        if (key->type != TYPE_DICE || !dice_name_is_file(buffer_string(out)))
            return true;
        out->size = 0;
        return add_dice_file(item, out, error);
    }
    for (size_t i = 0; i < item->count; i++) {
        const struct yaml_item *child = &item->children[i];
        if (!yaml_item_expect(child, ITEM_SCALAR, error))
            return false;
        if (child->key)
            buffer_printf(out, "%s:", child->key);
        if (key->type == TYPE_DICE)
            add_die(out, utf8_trim(span_of(child->text)));
        else
            add_tight(out, span_of(child->text));
        if (i + 1 < item->count || item->count == 1)
            buffer_add_byte(out, ',');
    }
    if (item->count == 0)
        buffer_add_text(out, "none");
    return true;
}

static bool set_key(const struct yaml_item *item, struct rules *rules, struct error *error)
{
    enum key_id id = rules_find_key(span_of(item->key));
    if (id == NUMBER_OF_KEYS) {
        struct suggestion suggestion = {.typed = span_of(item->key)};
        suggestion_offer(&suggestion, "extends");
        for (id = FIRST_RULE; id < NUMBER_OF_KEYS; id++)
            suggestion_offer(&suggestion, key_table[id].name);
        error_format(error, ERROR_UNKNOWN_KEY, "unknown key \"%s\"%s", item->key, suggestion.text);
        return FAIL_IN(error, item);
    }
    struct buffer value = {0};
    bool ok = flatten(item, &key_table[id], &value, error) &&
              (rules_set(rules, id, buffer_span(&value), error) || FAIL_IN(error, item));
    buffer_free(&value);
    return ok;
}

bool rules_from_item(const struct yaml_item *map, struct rules *rules, struct error *error)
{
    const struct yaml_item *extends = yaml_item_find(map, "extends");
    if (!yaml_item_expect(map, ITEM_MAP, error) ||
        (extends && !yaml_item_expect(extends, ITEM_SCALAR, error)))
        return false;
    if (!preset_load(span_of(extends ? extends->text : PRESET_DEFAULT), rules, error))
        return FAIL_IN(error, extends ? extends : map);
    for (size_t i = 0; i < map->count; i++)
        if (&map->children[i] != extends && !set_key(&map->children[i], rules, error))
            return false;
    /* It holds even if it stands before letter_values, which would undo it. */
    const struct yaml_item *other_letters = yaml_item_find(map, key_table[KEY_OTHER_LETTERS].name);
    if (other_letters && !set_key(other_letters, rules, error))
        return false;
    return rules_check(rules, error) || FAIL_IN(error, map);
}

bool rules_from_file(const char *path, struct rules *rules, struct error *error)
{
    struct yaml_item root;
    bool ok = yaml_tree_read(path, &root, error);
    if (ok && root.kind == ITEM_MAP && root.count == 0)
        ok = FAIL(error, ERROR_BAD_FILE,
                  "%s: the file has no rules in it; for the default ones, write \"extends: %s\"",
                  path, PRESET_DEFAULT);
    ok = ok && rules_from_item(&root, rules, error);
    yaml_tree_free(&root);
    return ok;
}

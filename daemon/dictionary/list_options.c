#include "daemon/dictionary/list_options.h"

#include "common/text/folding_text.h"

bool list_options_has_key(struct suggestion *suggestion)
{
    for (const struct key *key = key_table; key < key_table + NUMBER_OF_KEYS; key++) {
        if (!key_is_list_option(key))
            continue;
        if (span_is(suggestion->typed, key->name))
            return true;
        suggestion_offer(suggestion, key->name);
    }
    return false;
}

bool list_options_set(struct list_options *options, enum key_id id, struct span value,
                      struct error *error)
{
    uint64_t number = 0;
    if (!key_parse(&key_table[id], value, &number, error))
        return false;
    switch (id) {
    case KEY_SKIP_CAPITALIZED:
        options->skip_capitalized = number;
        return true;
    case KEY_SKIP_ACRONYMS:
        options->skip_acronyms = number;
        return true;
    case KEY_FOLD_ACCENTS:
        options->folding.accents = number;
        return true;
    case KEY_TURKISH_CASE:
        options->folding.turkish = number;
        return true;
    case KEY_FOLD_LETTERS:
        return folding_add_folds(&options->folding, value, error);
    case KEY_ENCODING:
        return list_format_set_encoding(&options->format, value, error);
    case KEY_COLUMN:
        return list_format_set_column(&options->format, value, error);
    default:
        assert(id == KEY_KEEP_LETTERS);
        return folding_keep(&options->folding, value, error);
    }
}

void list_options_describe(const struct list_options *options, struct buffer *out)
{
    const struct folding *folding = &options->folding;
    buffer_printf(out, "%d %d %d %d ", folding->accents, folding->turkish,
                  options->skip_capitalized, options->skip_acronyms);
    buffer_add(out, folding->kept, sizeof folding->kept);
    buffer_add(out, folding->folds, sizeof folding->folds);
    buffer_add(out, &options->format, sizeof options->format);
}

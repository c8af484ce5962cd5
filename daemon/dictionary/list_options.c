#include "daemon/dictionary/list_options.h"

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
    case KEY_FOLD_ACCENTS:
        options->folding.accents = number;
        return true;
    case KEY_TURKISH_CASE:
        options->folding.turkish = number;
        return true;
    default:
        assert(id == KEY_KEEP_LETTERS);
        return folding_keep(&options->folding, value, error);
    }
}

void list_options_describe(const struct list_options *options, struct buffer *out)
{
    const struct folding *folding = &options->folding;
    buffer_printf(out, "%d %d %d ", folding->accents, folding->turkish, options->skip_capitalized);
    buffer_add(out, folding->kept, sizeof folding->kept);
}

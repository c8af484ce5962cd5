#include "client/lists.h"

#include "common/file.h"
#include "common/letters.h"
#include "common/text.h"
#include "common/wire.h"
#include "common/wordlist.h"

static bool check_entries(struct wordlist list, const char *path, struct error *error)
{
    struct word_forms forms = {0};
    struct span first = {0};
    size_t first_line = 0;
    size_t entries = 0;
    size_t lost = 0;
    for (struct span entry; wordlist_next(&list, &entry); entries++) {
        if (letters_normalize(&(struct folding){0}, entry, &forms) != FLAW_NONE && lost++ == 0) {
            first = entry;
            first_line = list.line;
        }
    }
    word_forms_free(&forms);
    return lost * 2 <= entries || FAIL(error, ERROR_BAD_WORDS,
                                       "%s:%zu: %zu of %zu entries would be skipped, like "
                                       "\"%.*s\"; put one bare word on each line",
                                       path, first_line, lost, entries, SHOWN(first));
}

bool lists_read(struct client *client, const char *path,
                void (*take)(void *context, struct span entry), void *context)
{
    struct error *error = &client->error;
    struct buffer contents = {0};
    struct wordlist list;
    bool ok = file_read(file_input_path(path), WORDLIST_BYTES_MAX, &contents, error);
    if (ok && span_starts(buffer_span(&contents), COMPILED_MAGIC))
        ok = FAIL(error, ERROR_BAD_FILE,
                  "%s: a compiled dictionary cannot be uploaded, united or banned here; give its "
                  "word list, "
                  "or give it to boggled",
                  path);
    ok = ok && wordlist_open(&list, &contents, path, error) && check_entries(list, path, error);
    if (ok && list.has_columns)
        output_remark(&client->output, "%s: reading the first column", path);
    for (struct span entry; ok && wordlist_next(&list, &entry);)
        take(context, entry);
    buffer_free(&contents);
    return ok;
}

static void add_item(void *list, struct span word)
{
    if (((struct buffer *)list)->size)
        buffer_add_byte(list, ',');
    wire_add_word(list, word);
}

/* Words in an option are parted by commas or spaces. */
static void add_items(struct buffer *list, struct span text)
{
    for (struct span group, word; wire_next(&text, &group);)
        while (wire_next_item(&group, &word))
            add_item(list, word);
}

bool lists_add_key(struct client *client, const char *key, const char *listed, const char *filed,
                   struct buffer *request)
{
    struct buffer list = {0};
    const char *value = NULL;
    bool ok = true;
    for (size_t at = 0; listed && (value = options_next(&client->options, listed, &at));)
        add_items(&list, text_trim(span_of(value)));
    for (size_t at = 0; ok && filed && (value = options_next(&client->options, filed, &at));)
        ok = lists_read(client, value, add_item, &list);
    if (list.size)
        wire_add_field(request, key, buffer_span(&list));
    buffer_free(&list);
    return ok;
}

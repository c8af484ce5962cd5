#include "client/input/lists.h"

#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/text/encoding.h"
#include "common/text/letters.h"
#include "common/text/wordlist.h"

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

bool lists_read(const char *path, void (*take)(void *context, struct span entry), void *context,
                struct output *output, struct error *error)
{
    struct buffer contents = {0};
    struct wordlist list;
    bool ok = file_read(file_input_path(path), WORDLIST_BYTES_MAX, &contents, error);
    if (ok && span_starts(buffer_span(&contents), COMPILED_MAGIC))
        ok = FAIL(error, ERROR_BAD_FILE,
                  "%s: a compiled dictionary cannot be uploaded, united or banned here; give its "
                  "word list, or give it to boggled",
                  path);
    ok = ok && wordlist_open(&list, &contents, path, error) && check_entries(list, path, error);
    if (ok && list.has_columns)
        output_remark(output, "%s: reading the first column", path);
    for (struct span entry; ok && wordlist_next(&list, &entry);)
        take(context, entry);
    buffer_free(&contents);
    return ok;
}

/* Players write their words on lines, or along them. */
static void add_words(struct buffer *request, struct span text)
{
    while (text.size) {
        struct span line = utf8_next_line(&text);
        for (line = span_cut(&line, '#'); line.size;) {
            struct span word = {line.data, 0};
            for (uint32_t next = 0; line.size;) {
                next = utf8_next(&line);
                if (next == ',' || next == ';' || next == '"' || utf8_is_space(next))
                    break;
                word.size = (size_t)(line.data - word.data);
            }
            if (word.size) {
                wire_add_word(request, word);
                buffer_add_byte(request, ',');
            }
        }
    }
}

bool lists_add_player(const char *path, struct buffer *request, struct error *error)
{
    struct buffer contents = {0};
    bool ok = file_read(file_input_path(path), 32 * MIB, &contents, error) &&
              encoding_decode_file(&contents, path, error);
    if (ok)
        add_words(request, buffer_span(&contents));
    buffer_free(&contents);
    return ok;
}

#include "client/setup/entries.h"

#include "client/input/lists.h"
#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <search.h>
#include <stdlib.h>

/* The client keeps a tree of these. */
struct known_entry {
    struct span spelling; /* in `text` */
    struct buffer given;  /* each way in which it was written, parted by slashes */
    char text[];
};

static int by_spelling(const void *a, const void *b)
{
    return span_compare(((const struct known_entry *)a)->spelling,
                        ((const struct known_entry *)b)->spelling);
}

static void free_entry(void *entry)
{
    buffer_free(&((struct known_entry *)entry)->given);
    free(entry);
}

static void note(struct client *client, struct span spelling, struct span given)
{
    struct known_entry *entry = allocate(1, sizeof *entry + spelling.size);
    *entry = (struct known_entry){{entry->text, spelling.size}, {0}};
    memcpy(entry->text, spelling.data, spelling.size);
    struct known_entry *const *kept = tsearch(entry, &client->entries, by_spelling);
    if (!kept || *kept != entry)
        free(entry);
    if (!kept)
        return;
    struct buffer *ways = &(*kept)->given;
    for (struct span rest = buffer_span(ways); rest.size;)
        if (span_equal(span_cut(&rest, '/'), given))
            return;
    if (ways->size) {
        output_remark(&client->output,
                      "\"%.*s\" also stands for \"%.*s\", which has the same tiles",
                      SHOWN(buffer_span(ways)), SHOWN(given));
        buffer_add_byte(ways, '/');
    }
    buffer_add_span(ways, given);
}

bool entries_add(struct client *client, struct span entry, struct buffer *words)
{
    const struct folding folding = {.turkish = client_option(client, KEY_TURKISH_CASE)};
    struct word_forms forms = {0};
    struct buffer shown = {0};
    buffer_add_byte(words, ' ');
    const size_t start = words->size;
    const bool is_text = utf8_valid_size(entry) == entry.size;
    if (is_text)
        letters_add_bare(words, entry);
    const bool ok = is_text && letters_normalize(&folding, span_after(buffer_span(words), start),
                                                 &forms) == FLAW_NONE;
    utf8_add_printable(&shown, entry);
    if (ok)
        note(client, buffer_span(&forms.spelling), buffer_span(&shown));
    buffer_free(&shown);
    word_forms_free(&forms);
    return ok ||
           FAIL(&client->error, ERROR_BAD_WORDS,
                "no tiles can spell \"%.*s\"; write it without digits or signs", SHOWN(entry));
}

struct adding {
    struct client *client;
    struct buffer *words;
};

static void add_listed(void *context, struct span entry)
{
    const struct adding *adding = context;
    if (!adding->client->error.code)
        entries_add(adding->client, entry, adding->words);
}

bool entries_add_lists(struct client *client, unsigned option, struct buffer *words)
{
    struct words_options reading = {.use = LIST_TO_FIT};
    struct adding adding = {client, words};
    const char *path = NULL;
    if (!client_option(client, option))
        return true;
    if (!lists_set_format(&reading.format, client_option(client, KEY_ENCODING),
                          client_option(client, KEY_COLUMN), &client->error))
        return false;
    options_drop(&client->options, KEY_COLUMN);
    if (!client_option(client, OPTION_WORDS))
        options_drop(&client->options, KEY_ENCODING);
    for (size_t at = 0; (path = options_next(&client->options, option, &at));) {
        if (!lists_read_words(path, &reading, add_listed, &adding, &client->output, &client->error))
            return false;
        if (client->error.code)
            return FAIL_AT(&client->error, "%s: ", path);
    }
    return true;
}

void entries_restore(const struct client *client, struct span lines, struct buffer *out)
{
    while (lines.size) {
        struct span whole = span_cut(&lines, '\n');
        struct reply_line line = {0};
        buffer_add_span(out, whole);
        reply_next_line(&whole, &line);
        struct known_entry *const *entry = span_is(line.tag, "board")
                                               ? NULL
                                               : tfind(&(struct known_entry){.spelling = line.name},
                                                       &client->entries, by_spelling);
        if (entry) {
            wire_add_field(out, FIELD_ENTRY, span_of(""));
            wire_add_word(out, buffer_span(&(*entry)->given));
        }
        buffer_add_byte(out, '\n');
    }
}

void entries_free(struct client *client)
{
    tdestroy(client->entries, free_entry);
}

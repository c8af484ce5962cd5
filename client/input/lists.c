#include "client/input/lists.h"

#include "common/base/file.h"
#include "common/protocol/flags.h"
#include "common/protocol/wire.h"
#include "common/text/list_reader.h"

/* A list is judged whole before any of it is passed on. */
struct judging {
    struct folding folding;
    struct word_forms forms;
    struct buffer entries; /* each ended by NUL */
    struct buffer bare;    /* the letters of an entry to fit */
    bool is_to_fit, is_capitals;
};

static enum skip judge_entry(void *context, struct span entry)
{
    struct judging *judging = context;
    /* The wire has no room for some invisible characters. */
    letters_add_visible(&judging->entries, entry);
    buffer_add_byte(&judging->entries, '\0');
    if (judging->is_to_fit) {
        judging->bare.size = 0;
        letters_add_bare(&judging->bare, entry);
        entry = buffer_span(&judging->bare);
    }
    enum flaw flaw = letters_normalize(&judging->folding, entry, &judging->forms);
    if (flaw == FLAW_NONE && judging->forms.key.size > UINT8_MAX)
        return SKIP_TOO_LONG;
    judging->is_capitals = judging->is_capitals && (flaw || letters_are_capitals(entry));
    return (enum skip)flaw;
}

static void warn(void *output, const char *name, const char *remark)
{
    struct error warning;
    error_format(&warning, ERROR_BAD_WORDS, "%s%s", name, remark);
    output_remark(output, "%s", warning.message);
}

static bool read_file(const char *path, struct buffer *contents, struct error *error)
{
    return file_read(file_input_path(path), WORDLIST_BYTES_MAX, contents, error) &&
           (!span_starts(buffer_span(contents), COMPILED_MAGIC) ||
            FAIL(error, ERROR_BAD_FILE,
                 "%s: a compiled dictionary cannot be uploaded, united or banned here; give its "
                 "word list, or give it to boggled",
                 path));
}

static void add_omissions(const struct losses *losses, struct buffer *out)
{
    for (enum skip reason = FIRST_OMISSION; reason < SKIP_COUNT; reason++)
        if (losses->of[reason].count)
            buffer_printf(out, "%s%s:%zu", out->size ? "," : "", skip_token(reason),
                          losses->of[reason].count);
}

bool lists_set_format(struct list_format *format, const char *encoding, const char *column,
                      struct error *error)
{
    return ((!encoding || list_format_set_encoding(format, span_of(encoding), error)) &&
            (!column || list_format_set_column(format, span_of(column), error))) ||
           flag_blame(error);
}

bool lists_read_words(const char *path, const struct words_options *options,
                      void (*take)(void *context, struct span entry), void *context,
                      struct output *output, struct error *error)
{
    struct buffer contents = {0};
    struct judging judging = {.folding.turkish = options->is_turkish,
                              .is_to_fit = options->use == LIST_TO_FIT,
                              .is_capitals = options->lowers_capitals};
    struct list_reader reader = {.name = path,
                                 .use = options->use,
                                 .format = options->use == LIST_OF_BANS ? NULL : &options->format,
                                 .is_words_file = options->is_words_file,
                                 .entry_limit = options->entry_limit,
                                 .take = judge_entry,
                                 .context = &judging,
                                 .warn = warn,
                                 .listener = output};
    bool ok = read_file(path, &contents, error) && list_reader_run(&reader, &contents, error);
    buffer_free(&contents);
    if (reader.used_column && options->used_column)
        *options->used_column = true;
    if (options->omitted && reader.use == LIST_OF_WORDS)
        add_omissions(&reader.losses, options->omitted);
    for (struct span rest = buffer_span(&judging.entries); ok && rest.size;) {
        struct span entry = span_cut(&rest, '\0');
        if (judging.is_capitals && !letters_normalize(&judging.folding, entry, &judging.forms))
            entry = buffer_span(&judging.forms.spelling);
        take(context, entry);
    }
    word_forms_free(&judging.forms);
    buffer_free(&judging.entries);
    buffer_free(&judging.bare);
    return ok;
}

bool lists_read(const char *path, void (*take)(void *context, struct span entry), void *context,
                struct output *output, struct error *error)
{
    const struct words_options options = {.use = LIST_OF_BANS};
    return lists_read_words(path, &options, take, context, output, error);
}

struct player_words {
    struct buffer *request;
    struct buffer visible; /* of the latest */
};

static enum skip add_player_word(void *context, struct span word)
{
    struct player_words *words = context;
    words->visible.size = 0;
    letters_add_visible(&words->visible, word);
    if (words->visible.size) {
        wire_add_word(words->request, buffer_span(&words->visible));
        buffer_add_byte(words->request, ',');
    }
    return SKIP_NONE;
}

bool lists_read_player(const char *path, struct buffer *request, struct output *output,
                       struct error *error)
{
    struct buffer contents = {0};
    struct player_words words = {.request = request};
    struct list_reader reader = {.name = path,
                                 .use = LIST_OF_PLAYER,
                                 .take = add_player_word,
                                 .context = &words,
                                 .warn = warn,
                                 .listener = output};
    const bool ok = file_read(file_input_path(path), 32 * MIB, &contents, error) &&
                    list_reader_run(&reader, &contents, error);
    buffer_free(&contents);
    buffer_free(&words.visible);
    return ok;
}

#include "client/setup/own_words.h"

#include "client/input/lists.h"
#include "client/link/upload.h"
#include "common/base/file.h"

#include <stdlib.h>

struct sending {
    const struct options *options;
    struct words_options reading;
    struct upload upload;
    struct output *output;
    struct error *error;
    bool used_column;
};

static void send_entry(void *context, struct span entry)
{
    struct sending *sending = context;
    upload_add(&sending->upload, entry);
    if (sending->upload.line.size == 0)
        output_progress(sending->output, "uploading: %zu words", sending->upload.count);
}

static bool read_words_options(const struct options *options, struct words_options *reading,
                               struct error *error)
{
    *reading = (struct words_options){.lowers_capitals = options_value(options, KEY_SKIP_ACRONYMS),
                                      .is_turkish = options_value(options, KEY_TURKISH_CASE)};
    return lists_set_format(&reading->format, options_value(options, KEY_ENCODING),
                            options_value(options, KEY_COLUMN), error);
}

static bool is_words_file(const struct options *options, const char *path)
{
    const char *words = NULL;
    for (size_t at = 0; (words = options_next(options, OPTION_WORDS, &at));)
        if (file_is_same(words, path))
            return true;
    return false;
}

static bool send_list(struct sending *sending, const char *path)
{
    return lists_read_words(path, &sending->reading, send_entry, sending, sending->output,
                            sending->error);
}

static bool send_tier(struct sending *sending, const char *text)
{
    struct tier_file file;
    bool ok = tier_file_parse(&file, text, sending->error);
    sending->reading.use = LIST_OF_TIER;
    sending->reading.is_words_file = is_words_file(sending->options, file.path);
    sending->reading.entry_limit = file.entry_limit;
    upload_next_tier(&sending->upload);
    ok = ok && send_list(sending, file.path);
    free(file.path);
    return ok;
}

static bool send_lists(struct sending *sending)
{
    const struct list_format *format = &sending->reading.format;
    const char *text = NULL;
    bool ok = true;
    sending->reading.used_column = &sending->used_column;
    sending->reading.omitted = &sending->upload.omitted;
    for (size_t at = 0; ok && (text = options_next(sending->options, OPTION_WORDS, &at));)
        ok = send_list(sending, text);
    for (size_t at = 0; ok && (text = options_next(sending->options, OPTION_TIER, &at));)
        ok = send_tier(sending, text);
    return ok && (!format->column[0] || sending->used_column ||
                  list_format_refuse_column(format, options_value(sending->options, OPTION_WORDS),
                                            sending->error));
}

static void remark_on_empty_tiers(const struct sending *sending)
{
    const char *text = NULL;
    struct error warning;
    for (size_t at = 0, tier = 1; (text = options_next(sending->options, OPTION_TIER, &at)); tier++)
        if (sending->upload.tier_words[tier] == 0)
            output_remark(sending->output, "%s", tier_explain_emptiness(text, tier, &warning));
}

bool own_words_upload(const struct options *options, const char *name, struct link *link,
                      struct output *output, struct error *error)
{
    struct sending sending = {options, .upload = {.link = link, .error = error}, output, error};
    if (!read_words_options(options, &sending.reading, error))
        return false;
    struct buffer keys = {0};
    options_add_keys(options, FOR_UPLOAD, &keys);
    if (options_value(options, OPTION_TIER))
        wire_add_key_number(&keys, KEY_UPLOAD_TIERS, options_count(options, OPTION_TIER));
    upload_begin(&sending.upload, name, buffer_span(&keys));
    buffer_free(&keys);
    if (!send_lists(&sending)) {
        buffer_free(&sending.upload.line);
        buffer_free(&sending.upload.omitted);
        return false;
    }
    if (!upload_end(&sending.upload))
        return error->code == ERROR_BAD_WORDS &&
               FAIL_AT(error, "%s: ", options_value(options, OPTION_WORDS));
    remark_on_empty_tiers(&sending);
    return true;
}

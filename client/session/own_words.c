#include "client/session/own_words.h"

#include "client/input/lists.h"
#include "client/link/upload.h"
#include "common/base/file.h"
#include "common/protocol/flags.h"

#include <stdlib.h>

struct sending {
    struct upload upload;
    struct output *output;
};

static void send_entry(void *context, struct span entry)
{
    struct sending *sending = context;
    upload_add(&sending->upload, entry);
    if (sending->upload.line.size == 0)
        output_progress(sending->output, "uploading: %zu words", sending->upload.count);
}

static bool read_words_options(struct client *client, struct words_options *options)
{
    const char *encoding = client_option(client, KEY_ENCODING);
    const char *column = client_option(client, KEY_COLUMN);
    *options = (struct words_options){.lowers_capitals = client_option(client, KEY_SKIP_ACRONYMS),
                                      .is_turkish = client_option(client, KEY_TURKISH_CASE)};
    return ((!encoding ||
             list_format_set_encoding(&options->format, span_of(encoding), &client->error)) &&
            (!column ||
             list_format_set_column(&options->format, span_of(column), &client->error))) ||
           flag_blame(&client->error);
}

static bool is_words_file(const struct client *client, const char *path)
{
    const char *words = NULL;
    for (size_t at = 0; (words = options_next(&client->options, OPTION_WORDS, &at));)
        if (file_is_same(words, path))
            return true;
    return false;
}

static bool send_tier(struct client *client, const char *text, struct words_options options,
                      struct sending *sending)
{
    struct tier_file file;
    bool ok = tier_file_parse(&file, text, &client->error);
    options.is_tier = true;
    options.is_words_file = is_words_file(client, file.path);
    options.entry_limit = file.entry_limit;
    upload_next_tier(&sending->upload);
    ok = ok && lists_read_words(file.path, &options, send_entry, sending, &client->output,
                                &client->error);
    free(file.path);
    return ok;
}

static bool send_lists(struct client *client, const struct words_options *options,
                       struct sending *sending)
{
    const char *text = NULL;
    bool ok = true;
    for (size_t at = 0; ok && (text = options_next(&client->options, OPTION_WORDS, &at));)
        ok = lists_read_words(text, options, send_entry, sending, &client->output, &client->error);
    for (size_t at = 0; ok && (text = options_next(&client->options, OPTION_TIER, &at));)
        ok = send_tier(client, text, *options, sending);
    return ok;
}

static void remark_on_empty_tiers(struct client *client, const struct upload *upload)
{
    const char *text = NULL;
    struct error warning;
    for (size_t at = 0, tier = 1; (text = options_next(&client->options, OPTION_TIER, &at)); tier++)
        if (upload->tier_words[tier] == 0)
            output_remark(&client->output, "%s", tier_explain_emptiness(text, tier, &warning));
}

bool own_words_upload(struct client *client, const char *name)
{
    struct words_options options;
    if (!read_words_options(client, &options))
        return false;
    struct sending sending = {{.link = &client->link, .error = &client->error}, &client->output};
    struct buffer keys = {0};
    options_add_keys(&client->options, FOR_UPLOAD, &keys);
    if (client_option(client, OPTION_TIER))
        wire_add_key_number(&keys, KEY_UPLOAD_TIERS, options_count(&client->options, OPTION_TIER));
    upload_begin(&sending.upload, name, buffer_span(&keys));
    buffer_free(&keys);
    if (!send_lists(client, &options, &sending)) {
        buffer_free(&sending.upload.line);
        return false;
    }
    if (!upload_end(&sending.upload))
        return client->error.code == ERROR_BAD_WORDS &&
               FAIL_AT(&client->error, "%s: ", client_option(client, OPTION_WORDS));
    remark_on_empty_tiers(client, &sending.upload);
    return true;
}

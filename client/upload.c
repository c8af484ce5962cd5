#include "client/upload.h"

#include "client/lists.h"
#include "common/wire.h"

enum { LINE_BYTES = 60000, WORD_BYTES = 1024 /* longer than any word that is kept */ };

const char *const upload_options[4] = {"skip-capitalized", "fold-accents", "turkish-case",
                                       "keep-letters"};

const char *upload_name(const struct client *client)
{
    return client_option(client, "dict") ? client_option(client, "dict") : "words";
}

/* The first error is the cause of those that follow. */
static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct client *client = ticket->context;
    if (reply->error && !client->error.code)
        client->error = *reply->error;
}

static void submit(struct upload *upload)
{
    struct client *client = upload->client;
    buffer_add_span(&client->link.requests, buffer_span(&upload->line));
    if (!link_submit(&client->link, (struct ticket){.handle = on_reply, .context = client}))
        client->link.requests.size = 0;
    upload->line.size = 0;
    output_progress(&client->output, "uploading: %zu words", upload->count);
}

void upload_begin(struct upload *upload, struct client *client, const char *name)
{
    *upload = (struct upload){.client = client};
    buffer_printf(&upload->line, "upload %s", name);
    for (size_t i = 0; i < COUNT_OF(upload_options) - 1; i++)
        options_add_key(&client->options, upload_options[i], &upload->line);
    if (client_option(client, "keep-letters")) {
        struct span letters = span_of(client_option(client, "keep-letters"));
        wire_add_field(&upload->line, "keep_letters", span_of(""));
        for (struct span group, item; wire_next(&letters, &group);)
            while (wire_next_item(&group, &item))
                wire_add_word(&upload->line, item);
    }
    submit(upload);
}

void upload_add(struct upload *upload, struct span word)
{
    buffer_add_text(&upload->line, upload->line.size ? " " : "append ");
    word.size = size_min(word.size, WORD_BYTES);
    wire_add_word(&upload->line, word);
    upload->count++;
    if (upload->line.size >= LINE_BYTES)
        submit(upload);
}

bool upload_end(struct upload *upload)
{
    if (upload->line.size)
        submit(upload);
    buffer_printf(&upload->line, "commit count=%zu", upload->count);
    submit(upload);
    buffer_free(&upload->line);
    return client_drain(upload->client) && !upload->client->error.code;
}

static void add_entry(void *upload, struct span entry)
{
    upload_add(upload, entry);
}

static bool add_list(struct upload *upload, const char *path, struct error *error)
{
    size_t before = upload->count;
    return lists_read(upload->client, path, add_entry, upload) &&
           (upload->count > before ||
            FAIL(error, ERROR_BAD_WORDS, "%s: the word list is empty", path));
}

bool upload_lists(struct client *client)
{
    struct upload upload;
    size_t cursor = 0;
    upload_begin(&upload, client, upload_name(client));
    for (const char *path; (path = options_next(&client->options, "words", &cursor));) {
        if (!add_list(&upload, path, &client->error)) {
            buffer_free(&upload.line);
            return false;
        }
    }
    if (upload_end(&upload))
        return true;
    if (client->error.code == ERROR_BAD_WORDS)
        error_prepend(&client->error, "%s: ", client_option(client, "words"));
    return false;
}

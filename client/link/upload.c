#include "client/link/upload.h"

enum { LINE_BYTES = 60000, WORD_BYTES = 1024 /* longer than any word that is kept */ };

/* The first error is the cause of those that follow. */
static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct upload *upload = ticket->context;
    struct reply_line line;
    if (reply->error && !upload->error->code)
        *upload->error = *reply->error;
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "tier", &line);)
        upload->tier_words[size_min(wire_number(line.fields, FIELD_TIER), TIERS_MAX)] =
            wire_number(line.fields, FIELD_WORDS);
}

static void submit(struct upload *upload)
{
    buffer_add_span(&upload->link->requests, buffer_span(&upload->line));
    if (!link_submit(upload->link, (struct ticket){.handle = on_reply, .context = upload}))
        upload->link->requests.size = 0;
    upload->line.size = 0;
}

void upload_begin(struct upload *upload, const char *name, struct span list_options)
{
    buffer_printf(&upload->line, "upload %s%.*s", name, WHOLE(list_options));
    submit(upload);
}

void upload_add(struct upload *upload, struct span word)
{
    if (upload->line.size == 0) {
        buffer_add_text(&upload->line, "append");
        if (upload->tier)
            wire_add_key_number(&upload->line, KEY_APPEND_TIER, upload->tier);
    }
    buffer_add_byte(&upload->line, ' ');
    word.size = size_min(word.size, WORD_BYTES);
    wire_add_word(&upload->line, word);
    upload->count++;
    if (upload->line.size >= LINE_BYTES)
        submit(upload);
}

void upload_next_tier(struct upload *upload)
{
    if (upload->line.size)
        submit(upload);
    upload->tier++;
}

bool upload_end(struct upload *upload)
{
    if (upload->line.size)
        submit(upload);
    buffer_add_text(&upload->line, "commit");
    wire_add_key_number(&upload->line, KEY_UPLOAD_COUNT, upload->count);
    if (upload->omitted.size)
        wire_add_key(&upload->line, KEY_OMITTED, buffer_span(&upload->omitted));
    buffer_free(&upload->omitted);
    submit(upload);
    buffer_free(&upload->line);
    return link_drain(upload->link) && !upload->error->code;
}

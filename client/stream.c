#include "client/stream.h"

#include "client/boards.h"
#include "client/table.h"

#include <stdlib.h>

struct stream {
    struct client *client;
    const struct stream_style *style;
    struct boards boards;
    size_t answered;
    struct buffer first_failure; /* printed only if a second board makes this a batch */
};

static void add_failure(const struct stream *stream, const struct reply *reply, size_t line,
                        struct buffer *out)
{
    if (stream->client->output.format != FORMAT_JSON) {
        buffer_printf(out, "!%.*s\n", WHOLE(reply->code));
        return;
    }
    json_open(out, '{');
    json_add_key(out, "error");
    json_add_string(out, reply->code);
    json_add_key(out, "message");
    json_add_string(out, span_of(reply->error->message));
    buffer_printf(out, ",\"line\":%zu}\n", line);
}

static void report(const struct stream *stream, const struct error *cause, size_t line)
{
    struct error error = *cause;
    if (stream->boards.lines.name)
        error_prepend(&error, "%s:%zu: ", stream->boards.lines.name, line);
    output_error(&stream->client->output, &error);
}

static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct stream *stream = ticket->context;
    struct client *client = stream->client;
    struct output *output = &client->output;
    bool is_one_line = stream->style->is_one_line || output->format == FORMAT_JSON;
    if (ticket->is_local && !reply->error) {
        if (stream->style->is_one_line && output->format == FORMAT_TSV)
            buffer_add_byte(&output->text, '\n');
        return;
    }
    buffer_add_span(&output->text, buffer_span(&stream->first_failure));
    stream->first_failure.size = 0;
    if (stream->answered++ && !is_one_line)
        buffer_add_byte(&output->text, '\n');
    if (reply->error) {
        bool is_batch =
            stream->boards.is_batch || stream->answered > 1 || output->format == FORMAT_JSON;
        add_failure(stream, reply, ticket->number,
                    is_batch ? &output->text : &stream->first_failure);
        report(stream, reply->error, ticket->number);
    } else if (!stream->style->print(client, reply)) {
        output_error(output, &client->error);
    }
    if (output->shows_progress && stream->boards.is_batch)
        output_progress(output, "%zu boards", stream->answered);
}

static bool submit_boards(struct stream *stream, struct span suffix)
{
    struct client *client = stream->client;
    struct boards *boards = &stream->boards;
    struct buffer *request = &client->link.requests;
    size_t count = 0;
    for (enum board_status status; (status = boards_next(boards)) != BOARD_END; count++) {
        struct ticket ticket = {on_reply, stream, boards->line, status != BOARD_READY, NULL};
        if (count == 1 && client_option(client, "svg"))
            return FAIL(&client->error, ERROR_BAD_REQUEST,
                        "--svg draws one board, and a second starts on line %zu", boards->line);
        if (status == BOARD_BAD)
            ticket.error =
                memcpy(allocate(1, sizeof boards->error), &boards->error, sizeof boards->error);
        if (status == BOARD_READY) {
            buffer_add_text(request, stream->style->verb);
            buffer_add_byte(request, ' ');
            buffer_add_span(request, boards->wire);
            buffer_add_span(request, suffix);
        }
        if (!link_submit(&client->link, ticket))
            return false;
    }
    client->error = boards->lines.failure;
    return !client->error.code && (count || boards->is_batch ||
                                   FAIL(&client->error, ERROR_BAD_BOARD, "there is no board"));
}

bool stream_boards(struct client *client, const struct stream_style *style)
{
    struct stream stream = {.client = client, .style = style};
    struct buffer suffix = {0};
    if (style->suffix)
        buffer_add_text(&suffix, style->suffix);
    else
        options_add_keys(&client->options, &suffix);
    if (style->needs_board || client->output.format != FORMAT_TSV)
        buffer_add_text(&suffix, " echo=true");
    bool ok = boards_open(&stream.boards, client, client->argument_count);
    if (ok) {
        ok = submit_boards(&stream, buffer_span(&suffix));
        struct error error = client->error;
        ok = link_drain(&client->link, 0) && ok;
        client->error = error;
    }
    boards_close(&stream.boards);
    buffer_free(&stream.first_failure);
    buffer_free(&suffix);
    return ok;
}

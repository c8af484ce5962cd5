#include "client/tools/batch.h"

#include "client/setup/boards.h"
#include "client/sheets/sheet.h"
#include "client/sheets/svg.h"

#include <stdlib.h>

struct batch {
    struct client *client;
    const struct batch_style *style;
    struct boards boards;
    struct sheet sheet;
    const char *picture; /* the file of --svg, or NULL */
    size_t answered;
    bool has_failure;
    struct buffer first_failure; /* printed only if a second board makes this a batch */
};

static void add_failure(const struct batch *batch, const struct reply *reply, size_t line,
                        struct buffer *out)
{
    if (batch->client->output.format == FORMAT_JSON)
        printer_add_json_failure(out, reply, line);
    else
        buffer_printf(out, "!%.*s\n", WHOLE(reply->code));
}

static void report(const struct batch *batch, const struct error *cause, size_t line)
{
    struct error error = *cause;
    if (batch->boards.lines.name)
        error_prepend(&error, "%s:%zu: ", batch->boards.lines.name, line);
    output_error(&batch->client->output, &error);
}

static bool print(const struct batch *batch, const struct reply *reply)
{
    struct client *client = batch->client;
    if (batch->style->print)
        return batch->style->print(client, reply);
    client_print(client, reply);
    return svg_save_reply(reply->lines, batch->picture, &client->error);
}

static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct batch *batch = ticket->context;
    struct client *client = batch->client;
    struct output *output = &client->output;
    /* The lines that `score` prints pair with those of its input. */
    const bool is_score = batch->style->verb == VERB_SCORE;
    const bool is_one_line = is_score || output->format == FORMAT_JSON;
    if (ticket->is_local && !reply->error) {
        if (is_score && output->format == FORMAT_TSV)
            buffer_add_byte(&output->text, '\n');
        return;
    }
    if (!reply->error && !sheet_add(&batch->sheet, reply->lines)) {
        report(batch, &client->error, ticket->number);
        client->error.message[0] = '\0';
        client->link.is_stopped = true;
        return;
    }
    buffer_add_span(&output->text, buffer_span(&batch->first_failure));
    batch->first_failure.size = 0;
    if (batch->answered++ && !is_one_line)
        buffer_add_byte(&output->text, '\n');
    if (reply->error) {
        bool is_batch =
            batch->boards.is_batch || batch->answered > 1 || output->format == FORMAT_JSON;
        add_failure(batch, reply, ticket->number, is_batch ? &output->text : &batch->first_failure);
        report(batch, reply->error, ticket->number);
        batch->has_failure = true;
        if (reply->error->code == ERROR_DICT_CHANGED) /* every later board would fail too */
            client->link.is_stopped = true;
    } else if (!print(batch, reply)) {
        output_error(output, &client->error);
        batch->has_failure = true;
    }
    if (output->shows_progress && batch->boards.is_batch)
        output_progress(output, "%zu boards", batch->answered);
}

static bool submit_boards(struct batch *batch, struct span suffix)
{
    struct client *client = batch->client;
    struct boards *boards = &batch->boards;
    struct buffer *request = &client->link.requests;
    size_t count = 0;
    for (enum board_status status; (status = boards_next(boards)) != BOARD_END; count++) {
        struct ticket ticket = {on_reply, batch, boards->line, status != BOARD_READY, NULL};
        if (count == 1 && batch->picture)
            return FAIL(&client->error, ERROR_BAD_REQUEST,
                        "--svg draws one board, and a second starts on line %zu", boards->line);
        if (status == BOARD_READY && !sheet_may_hold(&batch->sheet, boards->wire))
            return boards->lines.name &&
                   FAIL_AT(&client->error, "%s:%zu: ", boards->lines.name, boards->line);
        if (status == BOARD_BAD)
            ticket.error =
                memcpy(allocate(1, sizeof boards->error), &boards->error, sizeof boards->error);
        if (status == BOARD_READY) {
            buffer_add_span(request, verb_table[batch->style->verb].name);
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

bool batch_run(struct client *client, const struct batch_style *style)
{
    struct batch batch = {
        .client = client, .style = style, .picture = client_option(client, OPTION_SVG)};
    struct buffer suffix = {0};
    if (style->suffix)
        buffer_add_text(&suffix, style->suffix);
    else
        client_add_keys(client, style->verb, &suffix);
    if (style->print || batch.picture || client_option(client, OPTION_SHEET) ||
        client->output.format != FORMAT_TSV)
        wire_add_key(&suffix, KEY_ECHO, span_of("true"));
    bool ok = sheet_open(&batch.sheet, client) &&
              boards_open(&batch.boards, client, client->argument_count);
    if (ok) {
        ok = submit_boards(&batch, buffer_span(&suffix));
        struct error error = client->error;
        ok = link_drain(&client->link) && ok;
        client->error = error;
    }
    if (ok && !batch.has_failure)
        ok = sheet_save(&batch.sheet);
    sheet_free(&batch.sheet);
    boards_close(&batch.boards);
    buffer_free(&batch.first_failure);
    buffer_free(&suffix);
    return ok;
}

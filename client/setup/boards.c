#include "client/setup/boards.h"

#include "client/setup/connect.h"
#include "client/setup/file_names.h"
#include "common/protocol/flags.h"

#include <unistd.h>

static bool ask_q(void *client)
{
    return ((const struct client *)client)->q_is_qu;
}

static void remark(void *context, const struct lines *lines, size_t line, const char *text)
{
    struct client *client = context;
    output_remark(&client->output, "%s:%zu: %s", lines->name ? lines->name : "the argument", line,
                  text);
}

static bool read_mask(struct board_hints *hints, struct client *client)
{
    const char *shape = client_option(client, KEY_MASK);
    if (!shape)
        return true;
    if (!mask_parse(&hints->mask, span_of(shape), &client->error) ||
        !mask_check_size(&hints->mask, hints->rows, hints->columns, &client->error))
        return flag_blame(&client->error);
    hints->rows = hints->mask.rows;
    hints->columns = hints->mask.columns;
    return true;
}

bool boards_open(struct boards *boards, struct client *client, size_t argument_count)
{
    const char *path = client_option(client, OPTION_FILE);
    uint64_t shape = 0;
    bool has_shape = options_number(&client->options, OPTION_SIZE, &shape, &client->error);
    *boards = (struct boards){
        .lines.fd = -1,
        .is_batch = client_option(client, OPTION_BATCH),
        .hints = {shape_rows(shape), shape_columns(shape), .q_is_qu = ask_q, .context = client},
        .on_remark = remark};
    if (!has_shape || !read_mask(&boards->hints, client))
        return false;
    if (argument_count && path)
        return FAIL(&client->error, ERROR_BAD_REQUEST, "give a board or a file, not both");
    if (argument_count == 1 && strcmp(client->arguments[0], "-") == 0)
        argument_count = 0;
    for (size_t i = 0; i < argument_count; i++)
        if (!file_names_refuse(client, client->arguments[i], "-f"))
            return false;
    if (!(argument_count
              ? boards_from_arguments(boards, client->arguments, argument_count, &client->error)
              : lines_open(&boards->lines, path, &client->link, &client->error)) ||
        !client_connect(client))
        return false;
    if (boards->lines.fd == STDIN_FILENO && isatty(STDIN_FILENO))
        output_remark(&client->output, "type a board, and then an empty line or two; Ctrl-D ends");
    return true;
}

static bool take_only_board(struct boards *boards, struct client *client, struct buffer *wire)
{
    enum board_status status = boards_next(boards);
    buffer_add_span(wire, boards->wire);
    if (status == BOARD_BAD) {
        client->error = boards->error;
        return boards->lines.name &&
               FAIL_AT(&client->error, "%s:%zu: ", boards->lines.name, boards->line);
    }
    if (status == BOARD_READY && boards_next(boards) != BOARD_END)
        return FAIL(&client->error, ERROR_BAD_BOARD, "a second board starts on line %zu; give one",
                    boards->line);
    client->error = boards->lines.failure;
    return !client->error.code &&
           (status == BOARD_READY || FAIL(&client->error, ERROR_BAD_BOARD, "there is no board"));
}

bool boards_read_one(struct client *client, size_t argument_count, struct buffer *wire)
{
    struct boards boards;
    const bool ok =
        boards_open(&boards, client, argument_count) && take_only_board(&boards, client, wire);
    boards_close(&boards);
    return ok;
}

bool boards_start_request(struct client *client)
{
    const size_t count =
        client_option(client, OPTION_FILE) ? 0 : size_min(client->argument_count, 1);
    if (client->argument_count == count && !client_option(client, OPTION_LIST))
        return client_refuse_usage(client);
    struct buffer wire = {0};
    const bool ok = boards_read_one(client, count, &wire);
    if (ok)
        buffer_printf(&client->link.requests, "%s %s", client->command->name, buffer_string(&wire));
    client->arguments += count;
    client->argument_count -= count;
    buffer_free(&wire);
    return ok;
}

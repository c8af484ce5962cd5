/* The boards that a command is given: in its arguments, in a file, or on standard input. */
#pragma once

#include "client/client.h"
#include "client/lines.h"
#include "client/typed.h"

enum board_status { BOARD_READY, BOARD_BAD, BOARD_BLANK /* only in a batch */, BOARD_END };

struct boards {
    struct lines lines;
    bool is_batch;
    struct typed_hints hints;
    struct buffer grid;
    size_t indent;    /* the tabs before the last line, if tabs also part its tiles */
    struct span held; /* a line that was read and belongs to the next board */

    /* Of the board last read: */
    size_t line;
    struct span wire;
    struct buffer storage;
    struct error error; /* if it is BOARD_BAD */
};

/* Connects the client. The board is in the first `argument_count` arguments, if that is not 0.
 * Close it also after a failure. */
bool boards_open(struct boards *boards, struct client *client, size_t argument_count);

/* After BOARD_END, `lines.failure` says whether the input broke off. */
enum board_status boards_next(struct boards *boards);

void boards_close(struct boards *boards);

/* Connects, and appends "VERB BOARD" to the link's requests for a command that takes one board and
 * then at least one more argument. Takes the board off the client's arguments. */
bool boards_start_request(struct client *client, const char *verb, const char *usage);

/* Where a command's boards come from, by its options and arguments. */
#pragma once

#include "client/input/board_reader.h"
#include "client/setup/client.h"

/* Connects the client. The board is in the first `argument_count` arguments, if that is not 0.
 * Close it also after a failure. */
bool boards_open(struct boards *boards, struct client *client, size_t argument_count);

/* Connects, and appends the only board, in wire notation. */
bool boards_read_one(struct client *client, size_t argument_count, struct buffer *wire);

/* Connects, and appends "VERB BOARD" to the link's requests for a command that takes one board and
 * then at least one more argument. Takes the board off the client's arguments. */
bool boards_start_request(struct client *client);

/* Prints any reply as tsv or JSON, straight from its lines, as replies.def lays them out. */
#pragma once

#include "client/output/output.h"
#include "common/protocol/replies.h"

struct printer {
    struct buffer *out;
    enum verb verb;
    /* On the wire a player is a number from 0, since a file's name can hold anything. */
    char *const *players;
    size_t player_count;
    bool has_all_paths; /* so that in JSON the lines of one word make one object */
};

/* Appends a row for each line that has columns. A cell of a user's text that a spreadsheet would
 * run as a formula gets an apostrophe before it. */
void printer_add_tsv(const struct printer *printer, const struct reply *reply);

/* Appends one object, on one line. fields.def gives each value its type, so that the word "true"
 * and the seed 7 stay strings. */
void printer_add_json(const struct printer *printer, const struct reply *reply);

/* Appends the object for a request that failed, which was on this line of the input. */
void printer_add_json_failure(struct buffer *out, const struct reply *reply, size_t line);

/* The name of the player that a reply calls by this number. */
struct span printer_player(const struct printer *printer, struct span number);

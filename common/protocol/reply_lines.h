/* Reads the daemon's replies, and the lines in them. */
#pragma once

#include "common/protocol/wire.h"

/* It points into the bytes that were received. */
struct reply {
    struct span lines;         /* the data lines, each ended by LF */
    struct span fields;        /* of the "ok" */
    const struct error *error; /* NULL if it was "ok" */
    struct span code;          /* the error's token, which may be from a later release */
};

/* Takes the next data line off `lines`, and its tag and first word off that. */
struct reply_line {
    struct span tag, name, fields;
};
bool reply_next_line(struct span *lines, struct reply_line *line);

/* Takes lines off until one has this tag. */
bool reply_next_tagged(struct span *lines, const char *tag, struct reply_line *line);

/* Finds the first line with this tag, and takes nothing off. */
bool reply_find(struct span lines, const char *tag, struct reply_line *line);

/* Takes off `lines` those with this tag whose field `parent` is `name`, such as one player's
 * verdicts. They come parent by parent. */
struct span reply_take_nested(struct span *lines, const char *tag, enum field_id parent,
                              struct span name);

/* The first field that is not `value`, with its key; or nothing. */
struct span reply_label(const struct reply_line *line);

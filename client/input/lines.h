/* Reads a stream a line at a time, as UTF-8, whatever its line ends and byte-order mark. */
#pragma once

#include "client/link/link.h"
#include "common/text/encoding.h"

#define LINES_BYTES_MAX (256 * MIB)

struct lines {
    const char *name; /* for messages; NULL for an argument */
    size_t number;    /* of the line last read */
    int fd;
    struct link *link; /* which is kept going while input is awaited */
    struct buffer raw, text;
    size_t taken, scanned;
    struct decoder decoder;
    bool is_at_end, is_after_cr;
    struct error failure;
};

/* `path` is NULL or "-" for standard input. */
bool lines_open(struct lines *lines, const char *path, struct link *link, struct error *error);
void lines_from_text(struct lines *lines, struct span text);

/* The line lasts until the next call. Returns false at the end, or with `failure` set. */
bool lines_next(struct lines *lines, struct span *line);

void lines_close(struct lines *lines);

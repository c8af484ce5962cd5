/* --sheet: collects boards while their replies arrive, and at the end writes them with their
 * answers. Without that option every function here does nothing. One that returns false has set
 * the client's error. */
#pragma once

#include "client/setup/client.h"

/* A board with more rows or columns could not be read on a page. */
enum { SHEET_SIDE_MAX = 30, SHEET_BOARDS_MAX = 1000, SHEET_WORDS_MAX = 500000 };

struct sheet {
    struct client *client;
    const char *path;     /* or NULL */
    struct buffer boards; /* for each, the lines that are kept of its reply and then a NUL */
    size_t count;
    bool has_repeat, is_saved;
};

/* Refuses a --count or --size that no sheet holds. Free the sheet also after a failure. */
bool sheet_open(struct sheet *sheet, struct client *client);

/* Refuses a board in wire notation that is far too large, before any time is spent on it. */
bool sheet_may_hold(const struct sheet *sheet, struct span wire);

/* Takes a reply's "board" line, and for `fit` the lines with paths too. */
bool sheet_add(struct sheet *sheet, struct span lines);

/* Asks for the answers, so no request may be open. The file is written whole, or left as it was. */
bool sheet_save(struct sheet *sheet);

/* Says so if boards were printed, but the sheet was not saved. It accepts a zeroed sheet. */
void sheet_free(struct sheet *sheet);

/* What roll, fit, optimize and prove share: the keys that say what to deal, and the printing of
 * boards. */
#pragma once

#include "client/output/json.h"
#include "client/session/client.h"

struct dealing {
    struct client *client;
    struct buffer keys; /* for each request */
    struct buffer seed;
    size_t printed;
};

/* Connects the client. A seed that the user did not give is made here, and reported. Free it also
 * after a failure. */
bool dealing_start(struct dealing *dealing, struct client *client);

/* Prints a "board" line, and draws the first one for --svg. */
bool dealing_print(struct dealing *dealing, struct span line);

/* How the lines that follow a board's are shown. */
struct word_style {
    const struct reply_list *lists;                         /* in JSON */
    void (*draw)(struct client *client, struct span lines); /* in text, with the board */
};

/* The same with those lines, unless `style` is NULL. */
bool dealing_print_words(struct dealing *dealing, struct span line, const struct word_style *style);

void dealing_free(struct dealing *dealing);

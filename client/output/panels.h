/* Blocks of text, side by side on a terminal. */
#pragma once

#include "client/output/output.h"

enum { PANELS_MAX = 8, PANEL_GAP = 2 };

struct panel {
    struct buffer text; /* whole lines, which may change style */
    size_t width, height;
};

/* The columns that a line takes, less its changes of style. */
size_t panel_line_width(struct span line);

/* Measures the text, and takes it over. */
struct panel panel_of(struct buffer text);

/* Prints at most PANELS_MAX side by side, and frees them. */
void panels_print(struct panel *panels, size_t count, struct output *output);

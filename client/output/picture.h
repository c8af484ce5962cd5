/* A board to be drawn, perhaps with a word's path or with how much each tile is used. */
#pragma once

#include "client/output/output.h"
#include "common/protocol/reply_lines.h"

struct picture_tile {
    char *label;         /* "Qu", or empty for a blocked cell */
    char *marks;         /* "dl 7", or empty */
    bool needs_brackets; /* as text, since the label alone would be read as something else */
    uint64_t words;
    size_t path_number;  /* of the last path through it, from 0 */
    size_t step;         /* its first place on the path, from 1; or 0 */
    struct buffer steps; /* all its places, as "1,3" */
};

struct picture {
    size_t rows, columns;
    struct picture_tile *tiles;
    size_t *path; /* several have PICTURE_PATH_END between them */
    size_t path_length, path_count;
    char *caption;       /* or NULL */
    uint64_t most_words; /* of any tile */
    bool has_heat;
    bool has_rulers;  /* which number the rows and columns */
    bool is_compact;  /* on a terminal: narrow columns, no gems, and marks only on the path */
    bool is_grid;     /* the words are picked out as in a word search, and may share tiles */
    bool is_straight; /* so they are ringed */
    bool has_jumps;   /* steps round an edge or on the spot, which no arrow can show */
};

#define PICTURE_PATH_END SIZE_MAX

/* Larger boards are not drawn. */
enum { PICTURE_CELLS_MAX = 65536 };

/* Whether the capital of i is İ and that of ı is I, in all pictures from now on. */
void picture_use_turkish_case(bool is_turkish);

/* Reads a reply's "board" line, and its "tile" lines if it has any. Returns false if there is no
 * board or it is too large. Free the picture either way. */
bool picture_read(struct picture *picture, struct span lines);

/* Takes the path, and the letters that tiles stand for, from a word's line. Several paths share no
 * tile, except on a grid. */
void picture_add_path(struct picture *picture, const struct reply_line *line);

void picture_free(struct picture *picture);

/* Draws it on the terminal, unless it is wider than that. Returns whether it did. */
bool picture_draw(const struct picture *picture, struct output *output);

/* The same for the board of a reply, with an empty line after it. A terminal gets rulers if a word
 * of the reply has a swap or a wildcard. */
bool picture_draw_reply(struct span lines, struct output *output);

/* Whether two cells touch without wrapping. Gives the step from one to the other. */
bool picture_step(const struct picture *picture, size_t from, size_t to, int *down, int *right);

/* The arrow for such a step. */
const char *picture_arrow(int down, int right);

/* Appends a path as its first cell and then its steps, as in "r1c2 → ↓". Where no arrow fits a
 * step, its cell is named too. A straight line gets only its first step. */
void picture_add_route(struct buffer *out, const struct picture *picture, struct span cells,
                       bool is_straight);

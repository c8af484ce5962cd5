/* Words and a frame, in the form that the searches for a board share.
 *
 * A piece is what one tile spells in a word: a letter, or a face such as qu or re-. A split is a
 * word cut into pieces. Most words have one, so that the searches need know nothing of tiles that
 * spell several letters. It all lives in the tray's workspace. */
#pragma once

#include "daemon/fit/order.h"
#include "daemon/tray/censor.h"

#define NO_PIECE UINT32_MAX
#define SEVERAL_PIECES (UINT32_MAX - 1) /* of a wildcard, or a tile with alternatives */

/* The searches count their work in ticks. */
enum { TICKS_IN_A_STEP = 100, TICKS_IN_A_CENSOR_STEP = 3, TICKS_BETWEEN_CHECKS = 20000 };

struct piece {
    struct face face;
    uint16_t tile;        /* that shows it in a free cell; TILE_UNSET if none may */
    uint32_t fixed_count; /* the fixed tiles that can show it */
};

struct split {
    uint32_t *pieces;
    size_t length;
};

struct puzzle_word {
    struct span spelling;
    struct split *splits; /* the most natural first */
    size_t split_count;
    bool has_more_splits; /* than are listed */
    bool must_span;

    const struct split *laid; /* how it lies on the board, or NULL */
    uint32_t *path;           /* a cell for each piece of that */
};

struct neighbours {
    uint32_t count;
    uint32_t cells[NEIGHBOURS_MAX];
};

struct puzzle {
    struct tray *tray;
    const struct fit_order *order;
    struct random *random;
    struct workspace *workspace;
    uint32_t swaps;   /* that a word may use */
    bool fills_cells; /* those that no word needs are the search's to fill too */

    struct puzzle_word *words;
    size_t word_count;
    struct piece *pieces; /* the words' letters in rising order, and then the other faces */
    size_t piece_count, letter_count;
    bool has_more_pieces; /* than are listed */
    uint32_t *piece_of;   /* by tile number */

    uint16_t *cells; /* the tile in each, or TILE_UNSET while it is blank */
    uint32_t *open;  /* the cells that are not blocked */
    size_t open_count, free_count;
    uint32_t top, bottom, left, right; /* the outermost rows and columns that have an open cell */
    struct neighbours *neighbours;     /* of each cell, unless the board is huge */

    struct censor *censor;   /* NULL unless the board must be clean */
    struct repeats *repeats; /* NULL unless it is a word search */

    uint64_t ticks, tick_limit, next_check;
    enum hindrance hindrance;
    struct unplaced unplaced;
};

/* Set the first six fields, and zero the rest. Free cells may take the tiles of `palette`. */
bool puzzle_init(struct puzzle *puzzle, const struct die *palette);

/* Sets the splits of one more word, from its folded letters. */
bool puzzle_read_word(struct puzzle *puzzle, struct span key, struct puzzle_word *word);

/* Takes every word off the board, and blanks the free cells. */
void puzzle_clear(struct puzzle *puzzle);

/* Copies the tiles to the tray's board, on which the blank cells are blocked. */
void puzzle_show(const struct puzzle *puzzle);

bool puzzle_tile_has_piece(const struct puzzle *puzzle, uint16_t tile, uint32_t piece);

/* `tile` may be TILE_UNSET. */
static inline bool puzzle_shows(const struct puzzle *puzzle, uint16_t tile, uint32_t piece)
{
    if (tile == TILE_UNSET)
        return false;
    return puzzle->piece_of[tile] == piece ||
           (puzzle->piece_of[tile] == SEVERAL_PIECES && puzzle_tile_has_piece(puzzle, tile, piece));
}

static inline bool puzzle_is_free(const struct puzzle *puzzle, uint32_t cell)
{
    return puzzle->tray->fixed[cell] == TILE_UNSET;
}

/* Whether a cell has this piece for good, or could be given it. */
static inline bool puzzle_admits(const struct puzzle *puzzle, uint32_t cell, uint32_t piece)
{
    return puzzle_is_free(puzzle, cell) ? puzzle->pieces[piece].tile != TILE_UNSET
                                        : puzzle_shows(puzzle, puzzle->cells[cell], piece);
}

void puzzle_list_neighbours(const struct puzzle *puzzle, uint32_t cell, struct neighbours *list);

/* The open cells that may follow `cell`. They may be put in `room`. */
static inline const struct neighbours *puzzle_neighbours(const struct puzzle *puzzle, uint32_t cell,
                                                         struct neighbours *room)
{
    if (puzzle->neighbours)
        return &puzzle->neighbours[cell];
    puzzle_list_neighbours(puzzle, cell, room);
    return room;
}

static inline size_t puzzle_below(const struct puzzle *puzzle, size_t limit)
{
    return random_below(puzzle->random, limit);
}

/* Counts work. Returns false at `tick_limit`, and once the workspace is halted. */
static inline bool puzzle_spend(struct puzzle *puzzle, uint64_t ticks)
{
    puzzle->ticks += ticks;
    if (UNLIKELY(puzzle->ticks >= puzzle->next_check)) {
        if (puzzle->workspace->halt || !workspace_has_time(puzzle->workspace))
            return false;
        puzzle->next_check = puzzle->ticks + TICKS_BETWEEN_CHECKS;
    }
    return puzzle->ticks < puzzle->tick_limit && !puzzle->workspace->halt;
}

/* Whether a path touches two opposite sides. */
bool puzzle_path_spans(const struct puzzle *puzzle, const uint32_t *path, size_t length);

#include "daemon/fit/puzzle.h"

#include "common/base/utf8.h"

#include <stdlib.h>

enum { SPLITS_MAX = 16, FACE_PIECES_MAX = 64, LISTED_CELLS_MAX = 65536 };

static bool is_letter(const struct face *face)
{
    return face->length == 1 && !face->only_first && !face->only_last;
}

static int compare_letter(const void *letter, const void *piece)
{
    const uint32_t a = *(const uint32_t *)letter;
    const uint32_t b = ((const struct piece *)piece)->face.letters[0];
    return (a > b) - (a < b);
}

static uint32_t find_letter(const struct puzzle *puzzle, uint32_t letter)
{
    const struct piece *piece =
        bsearch(&letter, puzzle->pieces, puzzle->letter_count, sizeof *piece, compare_letter);
    return piece ? (uint32_t)(piece - puzzle->pieces) : NO_PIECE;
}

static bool list_letters(struct puzzle *puzzle)
{
    uint32_t *letters = NULL;
    if (!tray_list_letters(puzzle->tray, &letters, &puzzle->letter_count))
        return false;
    puzzle->piece_count = puzzle->letter_count;
    puzzle->pieces = workspace_allocate(puzzle->workspace, puzzle->letter_count + FACE_PIECES_MAX,
                                        sizeof *puzzle->pieces);
    for (size_t i = 0; puzzle->pieces && i < puzzle->letter_count; i++)
        puzzle->pieces[i] = (struct piece){{.length = 1, .letters = {letters[i]}}, TILE_UNSET, 0};
    return puzzle->pieces;
}

/* Returns NO_PIECE for a face that is of no use to the words. */
static uint32_t add_face(struct puzzle *puzzle, const struct face *face)
{
    for (size_t i = 0; i < face->length; i++)
        if (find_letter(puzzle, face->letters[i]) == NO_PIECE)
            return NO_PIECE;
    if (is_letter(face))
        return find_letter(puzzle, face->letters[0]);
    for (size_t piece = puzzle->letter_count; piece < puzzle->piece_count; piece++)
        if (face_equal(&puzzle->pieces[piece].face, face))
            return (uint32_t)piece;
    if (puzzle->piece_count == puzzle->letter_count + FACE_PIECES_MAX) {
        puzzle->has_more_pieces = true;
        return NO_PIECE;
    }
    puzzle->pieces[puzzle->piece_count] = (struct piece){*face, TILE_UNSET, 0};
    return (uint32_t)puzzle->piece_count++;
}

/* Notes the pieces of a tile that is in `fixed_count` cells, or else one of the palette. */
static void add_tile(struct puzzle *puzzle, uint16_t number, uint32_t fixed_count)
{
    const struct tile *tile = board_tile(&puzzle->tray->board, number);
    const bool has_several = tile->traits & (TRAIT_WILD | TRAIT_EITHER);
    const size_t count = tile->traits & TRAIT_WILD ? puzzle->letter_count : tile->face_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t piece = tile->traits & TRAIT_WILD ? i : add_face(puzzle, &tile->faces[i]);
        if (piece == NO_PIECE)
            continue;
        puzzle->piece_of[number] = has_several ? SEVERAL_PIECES : piece;
        puzzle->pieces[piece].fixed_count += fixed_count;
        if (!fixed_count && (puzzle->pieces[piece].tile == TILE_UNSET || !has_several))
            puzzle->pieces[piece].tile = number;
    }
}

static bool list_pieces(struct puzzle *puzzle, const struct die *palette)
{
    const struct tray *tray = puzzle->tray;
    const size_t tile_count = TILE_BUILT_IN + tray->board.tile_count;
    uint32_t *fixed_counts =
        workspace_allocate_zeroed(puzzle->workspace, tile_count, sizeof(uint32_t));
    puzzle->piece_of = workspace_allocate(puzzle->workspace, tile_count, sizeof(uint32_t));
    if (!fixed_counts || !puzzle->piece_of || !list_letters(puzzle))
        return false;
    for (size_t tile = 0; tile < tile_count; tile++)
        puzzle->piece_of[tile] = NO_PIECE;
    for (size_t i = 0; i < palette->face_count; i++)
        add_tile(puzzle, palette->faces[i], 0);
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        if (tray->fixed[cell] != TILE_UNSET)
            fixed_counts[tray->fixed[cell]]++;
    for (size_t tile = 0; tile < tile_count; tile++) {
        if (fixed_counts[tile])
            add_tile(puzzle, (uint16_t)tile, fixed_counts[tile]);
        if (tile % 256 == 255 && !workspace_has_time(puzzle->workspace))
            return false;
    }
    return true;
}

bool puzzle_tile_has_piece(const struct puzzle *puzzle, uint16_t tile, uint32_t piece)
{
    const struct tile *shown = board_tile(&puzzle->tray->board, tile);
    for (size_t i = 0; i < shown->face_count; i++)
        if (face_equal(&shown->faces[i], &puzzle->pieces[piece].face))
            return true;
    return shown->traits & TRAIT_WILD && piece < puzzle->letter_count;
}

/* A word on its way to being cut into pieces. */
struct cutting {
    const struct puzzle *puzzle;
    uint32_t letters[WORD_LETTERS_MAX];
    size_t length;
    bool is_dead_end[WORD_LETTERS_MAX]; /* no pieces spell the rest from this letter */
    uint32_t pieces[SPLITS_MAX + 1][WORD_LETTERS_MAX];
    size_t lengths[SPLITS_MAX + 1];
    size_t count;
    uint32_t taken[WORD_LETTERS_MAX];
};

static bool piece_fits(const struct cutting *cutting, uint32_t number, size_t at)
{
    const struct puzzle *puzzle = cutting->puzzle;
    const struct piece *piece = &puzzle->pieces[number];
    const struct face *face = &piece->face;
    return (piece->tile != TILE_UNSET || piece->fixed_count ||
            (puzzle->swaps && is_letter(face))) &&
           face_spells(face, cutting->letters, cutting->length, at);
}

/* Faces that any free cell may have, as qu, go before the letter, and those of fixed tiles after.
 */
static size_t list_choices(const struct cutting *cutting, size_t at, uint32_t *choices)
{
    const struct puzzle *puzzle = cutting->puzzle;
    const uint32_t letter = find_letter(puzzle, cutting->letters[at]);
    size_t count = 0;
    for (int is_fixed = 0; is_fixed <= 1; is_fixed++) {
        for (uint32_t i = (uint32_t)puzzle->letter_count; i < puzzle->piece_count; i++)
            if ((puzzle->pieces[i].tile == TILE_UNSET) == is_fixed && piece_fits(cutting, i, at))
                choices[count++] = i;
        if (!is_fixed && letter != NO_PIECE && piece_fits(cutting, letter, at))
            choices[count++] = letter;
    }
    return count;
}

static void cut_from(struct cutting *cutting, size_t at, size_t taken)
{
    if (cutting->count > SPLITS_MAX)
        return;
    if (at == cutting->length) {
        memcpy(cutting->pieces[cutting->count], cutting->taken, taken * sizeof(uint32_t));
        cutting->lengths[cutting->count++] = taken;
        return;
    }
    uint32_t choices[FACE_PIECES_MAX + 1];
    const size_t count = cutting->is_dead_end[at] ? 0 : list_choices(cutting, at, choices);
    const size_t before = cutting->count;
    for (size_t i = 0; i < count; i++) {
        cutting->taken[taken] = choices[i];
        cut_from(cutting, at + cutting->puzzle->pieces[choices[i]].face.length, taken + 1);
    }
    cutting->is_dead_end[at] = cutting->count == before;
}

bool puzzle_read_word(struct puzzle *puzzle, struct span key, struct puzzle_word *word)
{
    struct cutting cutting;
    cutting.puzzle = puzzle;
    cutting.count = cutting.length = 0;
    memset(cutting.is_dead_end, 0, sizeof cutting.is_dead_end);
    while (key.size && cutting.length < WORD_LETTERS_MAX)
        cutting.letters[cutting.length++] = utf8_next(&key);
    cut_from(&cutting, 0, 0);
    word->has_more_splits = cutting.count > SPLITS_MAX || puzzle->has_more_pieces;
    word->split_count = size_min(cutting.count, SPLITS_MAX);
    word->splits = workspace_allocate(puzzle->workspace, word->split_count, sizeof *word->splits);
    word->path = workspace_allocate(puzzle->workspace, cutting.length, sizeof *word->path);
    if (!word->splits || !word->path)
        return false;
    for (size_t i = 0; i < word->split_count; i++) {
        const size_t size = cutting.lengths[i] * sizeof(uint32_t);
        uint32_t *pieces = workspace_allocate(puzzle->workspace, size, 1);
        if (!pieces)
            return false;
        word->splits[i] =
            (struct split){memcpy(pieces, cutting.pieces[i], size), cutting.lengths[i]};
    }
    return true;
}

static bool read_words(struct puzzle *puzzle)
{
    const struct tray *tray = puzzle->tray;
    puzzle->word_count = tray->word_count;
    puzzle->words = workspace_allocate(puzzle->workspace, tray->word_count, sizeof *puzzle->words);
    for (size_t i = 0; puzzle->words && i < tray->word_count; i++) {
        const struct wanted_word *wanted = &tray->words[i];
        puzzle->words[i] =
            (struct puzzle_word){wanted->spelling, .must_span = wanted == puzzle->order->span};
        if (!puzzle_read_word(puzzle, wanted->key, &puzzle->words[i]) ||
            (i % 64 == 63 && !workspace_has_time(puzzle->workspace)))
            return false;
    }
    return puzzle->words;
}

static bool is_open(const struct tray *tray, uint32_t cell)
{
    return tray->fixed[cell] == TILE_UNSET ||
           !tile_is_blocked(board_tile(&tray->board, tray->fixed[cell]));
}

void puzzle_list_neighbours(const struct puzzle *puzzle, uint32_t cell, struct neighbours *list)
{
    const struct tray *tray = puzzle->tray;
    const size_t count = board_neighbours(&tray->board, tray->rules, cell, list->cells);
    list->count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_open(tray, list->cells[i]))
            list->cells[list->count++] = list->cells[i];
}

static void add_open_cell(struct puzzle *puzzle, uint32_t cell)
{
    const uint32_t row = cell / puzzle->tray->board.columns;
    const uint32_t column = cell % puzzle->tray->board.columns;
    const bool is_first = puzzle->open_count == 0;
    puzzle->top = is_first ? row : puzzle->top;
    puzzle->bottom = row;
    puzzle->left = is_first || column < puzzle->left ? column : puzzle->left;
    puzzle->right = column > puzzle->right ? column : puzzle->right;
    puzzle->open[puzzle->open_count++] = cell;
    puzzle->free_count += puzzle_is_free(puzzle, cell);
    if (puzzle->neighbours)
        puzzle_list_neighbours(puzzle, cell, &puzzle->neighbours[cell]);
}

static bool list_cells(struct puzzle *puzzle)
{
    const size_t count = puzzle->tray->board.cell_count;
    puzzle->cells = workspace_allocate(puzzle->workspace, count, sizeof *puzzle->cells);
    puzzle->open = workspace_allocate(puzzle->workspace, count, sizeof *puzzle->open);
    if (count <= LISTED_CELLS_MAX)
        puzzle->neighbours =
            workspace_allocate(puzzle->workspace, count, sizeof *puzzle->neighbours);
    if (!puzzle->cells || !puzzle->open || (count <= LISTED_CELLS_MAX && !puzzle->neighbours))
        return false;
    for (uint32_t cell = 0; cell < count; cell++) {
        if (is_open(puzzle->tray, cell))
            add_open_cell(puzzle, cell);
        if ((cell + 1) % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(puzzle->workspace))
            return false;
    }
    return true;
}

static bool start_censor(struct puzzle *puzzle)
{
    const struct avoided *avoided = &puzzle->order->avoided;
    if (!avoided_wants_clean(avoided))
        return true;
    puzzle->censor = workspace_allocate(puzzle->workspace, 1, sizeof *puzzle->censor);
    return puzzle->censor && censor_init(puzzle->censor, puzzle->tray, &avoided->offensive);
}

bool puzzle_init(struct puzzle *puzzle, const struct die *palette)
{
    if (!list_cells(puzzle) || !list_pieces(puzzle, palette) || !read_words(puzzle) ||
        !start_censor(puzzle))
        return false;
    puzzle_clear(puzzle);
    return true;
}

void puzzle_clear(struct puzzle *puzzle)
{
    const struct tray *tray = puzzle->tray;
    memcpy(puzzle->cells, tray->fixed, tray->board.cell_count * sizeof *puzzle->cells);
    for (size_t i = 0; i < puzzle->word_count; i++)
        puzzle->words[i].laid = NULL;
}

void puzzle_show(const struct puzzle *puzzle)
{
    struct board *board = &puzzle->tray->board;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        board->cells[cell] = puzzle->cells[cell] == TILE_UNSET ? TILE_BLOCKED : puzzle->cells[cell];
}

bool puzzle_path_spans(const struct puzzle *puzzle, const uint32_t *path, size_t length)
{
    const uint32_t columns = puzzle->tray->board.columns;
    bool top = false;
    bool bottom = false;
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < length; i++) {
        top |= path[i] / columns == puzzle->top;
        bottom |= path[i] / columns == puzzle->bottom;
        left |= path[i] % columns == puzzle->left;
        right |= path[i] % columns == puzzle->right;
    }
    return (top && bottom) || (left && right);
}

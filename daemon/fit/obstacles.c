#include "daemon/fit/obstacles.h"

#include "common/base/utf8.h"
#include "daemon/fit/settle.h"
#include "daemon/fit/straight/straight.h"
#include "daemon/fit/walk.h"
#include "daemon/tray/avoided.h"

#include <stdlib.h>

enum { WALK_MOVES_MAX = 100000, FACE_BYTES_MAX = 4 * FACE_LETTERS_MAX + 1 };

#define REFUSE(...) FAIL(error, ERROR_UNMET, __VA_ARGS__)

static bool is_reused(const struct puzzle *puzzle)
{
    return puzzle->tray->rules->reuse != REUSE_NEVER;
}

/* The fewest and the most tiles that a word may take. */
struct tile_range {
    size_t least, most;
};

static struct tile_range count_tiles(const struct puzzle *puzzle, size_t number)
{
    const struct puzzle_word *word = &puzzle->words[number];
    if (word->has_more_splits)
        return (struct tile_range){1, utf8_length(puzzle->tray->words[number].key)};
    struct tile_range tiles = {SIZE_MAX, 0};
    for (size_t i = 0; i < word->split_count; i++)
        tiles = (struct tile_range){size_min(tiles.least, word->splits[i].length),
                                    size_max(tiles.most, word->splits[i].length)};
    return tiles;
}

static bool check_length(const struct puzzle *puzzle, size_t number, struct error *error)
{
    const struct puzzle_word *word = &puzzle->words[number];
    const struct tile_range tiles = count_tiles(puzzle, number);
    const size_t across = 1 + size_min(puzzle->bottom - puzzle->top, puzzle->right - puzzle->left);
    if (word->split_count == 0 && !word->has_more_splits)
        return REFUSE("the tiles cannot spell \"%.*s\"", SHOWN(word->spelling));
    if (tiles.least > puzzle->open_count && !is_reused(puzzle))
        return REFUSE("\"%.*s\" needs %zu cells, and there are only %zu", SHOWN(word->spelling),
                      tiles.least, puzzle->open_count);
    if (word->must_span && tiles.most < across && !puzzle->tray->rules->wrap)
        return REFUSE("\"%.*s\" has %zu tile%s, and it takes %zu to touch two opposite sides",
                      SHOWN(word->spelling), tiles.most, plural(tiles.most), across);
    return true;
}

static uint64_t price_admitted(const struct walk *walk, uint32_t from, uint32_t cell,
                               uint32_t piece)
{
    (void)from;
    return puzzle_admits(walk->puzzle, cell, piece) ? 0 : PRICE_BARRED;
}

static bool stop(struct walk *walk, uint64_t price)
{
    (void)walk;
    (void)price;
    return true;
}

/* Whether a word would fit if it were alone, or might. */
static bool check_path(struct puzzle *puzzle, const struct puzzle_word *word, struct error *error)
{
    struct walk walk = {
        puzzle,     .must_span = word->must_span, .price = price_admitted, .arrive = stop,
        .bound = 1, .moves = WALK_MOVES_MAX};
    for (walk.split = word->splits; walk.split < word->splits + word->split_count; walk.split++)
        for (size_t i = 0; i < puzzle->open_count; i++)
            if (walk_from(&walk, puzzle->open[i], 0) || walk.is_cut_off)
                return true;
    return word->has_more_splits ||
           REFUSE("the %s no path for \"%.*s\"%s",
                  puzzle->free_count < puzzle->open_count ? "fixed tiles leave" : "shape has",
                  SHOWN(word->spelling), word->must_span ? " between two opposite sides" : "");
}

/* How many cells must show each piece. */
struct needs {
    struct puzzle *puzzle;
    uint32_t *counts;
};

static uint32_t count_in(const struct puzzle *puzzle, const struct split *split, uint32_t piece)
{
    uint32_t count = 0;
    bool is_doubled = false;
    for (size_t i = 0; i < split->length; i++) {
        count += split->pieces[i] == piece;
        is_doubled |= i && split->pieces[i] == piece && split->pieces[i - 1] == piece;
    }
    if (!is_reused(puzzle) || count == 0)
        return count;
    return is_doubled && puzzle->tray->rules->reuse == REUSE_REVISIT ? 2 : 1;
}

static void need_pieces_of(struct needs *needs, const struct puzzle_word *word)
{
    for (size_t i = 0; !word->has_more_splits && i < word->splits[0].length; i++) {
        const uint32_t piece = word->splits[0].pieces[i];
        uint32_t least = UINT32_MAX;
        for (size_t k = 0; k < word->split_count; k++)
            least = (uint32_t)size_min(least, count_in(needs->puzzle, &word->splits[k], piece));
        needs->counts[piece] = (uint32_t)size_max(needs->counts[piece], least);
    }
}

/* The free cells that it takes, if no piece is counted more than `most` times. */
static size_t count_cells(const struct needs *needs, uint32_t most)
{
    size_t total = 0;
    for (size_t piece = 0; piece < needs->puzzle->piece_count; piece++) {
        const size_t count = size_min(needs->counts[piece], most);
        total += count - size_min(count, needs->puzzle->pieces[piece].fixed_count);
    }
    return total;
}

static bool refuse_count(const struct puzzle *puzzle, const char *lead, size_t count,
                         const char *unit, struct error *error)
{
    const bool has_fixed = puzzle->free_count < puzzle->open_count;
    return REFUSE("%s %zu %s%s, and there %s only %zu %scell%s", lead, count, unit,
                  has_fixed ? " besides the fixed tiles" : "",
                  puzzle->free_count == 1 ? "is" : "are", puzzle->free_count,
                  has_fixed ? "free " : "", plural(puzzle->free_count));
}

static const char *name_piece(const struct puzzle *puzzle, uint32_t piece,
                              char name[FACE_BYTES_MAX])
{
    const struct face *face = &puzzle->pieces[piece].face;
    struct buffer text = {0};
    for (size_t i = 0; i < face->length; i++)
        buffer_add_letter(&text, face->letters[i]);
    memcpy(name, buffer_string(&text), text.size + 1);
    buffer_free(&text);
    return name;
}

static int compare_pairs(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Counts for each piece the different ones that must be next to it. */
static uint32_t *count_partners(const struct puzzle *puzzle)
{
    size_t count = 0;
    for (size_t i = 0; i < puzzle->word_count; i++)
        count += puzzle->words[i].split_count == 1 ? 2 * puzzle->words[i].splits->length : 0;
    uint64_t *pairs = workspace_allocate(puzzle->workspace, count, sizeof *pairs);
    uint32_t *partners =
        workspace_allocate_zeroed(puzzle->workspace, puzzle->piece_count, sizeof *partners);
    if (!pairs || !partners)
        return NULL;
    count = 0;
    for (const struct puzzle_word *word = puzzle->words; word < puzzle->words + puzzle->word_count;
         word++) {
        for (size_t i = 1;
             word->split_count == 1 && !word->has_more_splits && i < word->splits->length; i++) {
            const uint32_t *pieces = &word->splits->pieces[i - 1];
            pairs[count++] = (uint64_t)pieces[0] << 32 | pieces[1];
            pairs[count++] = (uint64_t)pieces[1] << 32 | pieces[0];
        }
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    for (size_t i = 0; i < count; i++)
        partners[pairs[i] >> 32] += i == 0 || pairs[i] != pairs[i - 1];
    return partners;
}

/* A letter with more partners than a cell has neighbours needs several cells. */
static bool check_partners(struct needs *needs, struct error *error)
{
    const struct puzzle *puzzle = needs->puzzle;
    const uint32_t *partners = count_partners(puzzle);
    uint32_t most = puzzle->neighbours ? 1 : NEIGHBOURS_MAX;
    uint32_t busiest = NO_PIECE;
    if (!partners)
        return workspace_explain(puzzle->workspace, error);
    for (size_t i = 0; puzzle->neighbours && i < puzzle->open_count; i++)
        most = (uint32_t)size_max(most, puzzle->neighbours[puzzle->open[i]].count);
    for (uint32_t piece = 0; piece < puzzle->piece_count; piece++) {
        const uint32_t cells = (partners[piece] + most - 1) / most;
        if (cells <= needs->counts[piece])
            continue;
        needs->counts[piece] = cells;
        busiest = busiest == NO_PIECE || partners[piece] > partners[busiest] ? piece : busiest;
    }
    const size_t total = count_cells(needs, UINT32_MAX);
    if (total <= puzzle->free_count)
        return true;
    char name[FACE_BYTES_MAX];
    refuse_count(puzzle, "so the words need", total, "tiles", error);
    return FAIL_AT(
        error,
        "\"%s\" must be next to %u different letters, and a cell has at most %u neighbour%s; ",
        name_piece(puzzle, busiest, name), partners[busiest], most, plural(most));
}

static bool has_tile_of_several(const struct puzzle *puzzle)
{
    for (size_t tile = 0; tile < TILE_BUILT_IN + puzzle->tray->board.tile_count; tile++)
        if (puzzle->piece_of[tile] == SEVERAL_PIECES)
            return true;
    return false;
}

/* Which cell has a tile does not matter to the dice. */
static bool check_dice(const struct needs *needs, struct error *error)
{
    struct puzzle *puzzle = needs->puzzle;
    const uint32_t *cell = puzzle->open;
    if (!puzzle->tray->die_count)
        return true;
    for (size_t i = 0; i < puzzle->piece_count; i++) {
        for (size_t count = puzzle->pieces[i].fixed_count; count < needs->counts[i]; count++) {
            while (!puzzle_is_free(puzzle, *cell))
                cell++;
            puzzle->cells[*cell++] = puzzle->pieces[i].tile;
        }
    }
    const bool can_show = settle_dice(puzzle);
    puzzle_clear(puzzle);
    return can_show || REFUSE("the dice cannot show all of the letters together");
}

/* Whether each face is one piece, and each piece one tile. */
static bool has_plain_dice(const struct tray *tray)
{
    for (size_t i = 0; tray->die_count && i < tray->stock.face_count; i++)
        if (!tile_is_plain(board_tile(&tray->board, tray->stock.faces[i])))
            return false;
    return true;
}

static bool check_counts(struct puzzle *puzzle, struct error *error)
{
    struct needs needs = {puzzle, workspace_allocate_zeroed(puzzle->workspace, puzzle->piece_count,
                                                            sizeof(uint32_t))};
    if (!needs.counts)
        return workspace_explain(puzzle->workspace, error);
    for (size_t i = 0; i < puzzle->word_count; i++) {
        need_pieces_of(&needs, &puzzle->words[i]);
        if (i % 64 == 63 && !workspace_has_time(puzzle->workspace))
            return workspace_explain(puzzle->workspace, error);
    }
    const size_t different = count_cells(&needs, 1);
    const size_t total = count_cells(&needs, UINT32_MAX);
    if (different > puzzle->free_count)
        return refuse_count(puzzle, "they have", different,
                            different == 1 ? "letter" : "different letters", error);
    if (total > puzzle->free_count)
        return refuse_count(puzzle, "with the letters that a word repeats, they need", total,
                            total == 1 ? "tile" : "tiles", error);
    return (has_tile_of_several(puzzle) || check_partners(&needs, error)) &&
           check_dice(&needs, error);
}

static bool check_sum(const struct puzzle *puzzle, struct error *error)
{
    struct tile_range sum = {0};
    for (size_t i = 0; i < puzzle->word_count; i++) {
        const struct tile_range tiles = count_tiles(puzzle, i);
        sum = (struct tile_range){sum.least + tiles.least, sum.most + tiles.most};
    }
    const size_t nearest = sum.least > puzzle->open_count ? sum.least : sum.most;
    return (sum.least <= puzzle->open_count && puzzle->open_count <= sum.most) ||
           REFUSE("they fill %zu cell%s, and the board has %zu to cover", nearest, plural(nearest),
                  puzzle->open_count);
}

/* Whether one split is a run of another, forwards or backwards. */
static bool is_part(const struct split *part, const struct split *whole)
{
    for (size_t start = 0; start + part->length <= whole->length; start++) {
        bool is_forwards = true;
        bool is_backwards = true;
        for (size_t i = 0; (is_forwards || is_backwards) && i < part->length; i++) {
            is_forwards &= whole->pieces[start + i] == part->pieces[i];
            is_backwards &= whole->pieces[start + part->length - 1 - i] == part->pieces[i];
        }
        if (is_forwards || is_backwards)
            return true;
    }
    return false;
}

static bool is_always_part(const struct puzzle_word *part, const struct puzzle_word *whole)
{
    bool is_in_all = !whole->has_more_splits;
    for (size_t i = 0; is_in_all && i < whole->split_count; i++) {
        is_in_all = false;
        for (size_t k = 0; k < part->split_count; k++)
            is_in_all |= is_part(&part->splits[k], &whole->splits[i]);
    }
    return is_in_all;
}

static bool check_parts(struct puzzle *puzzle, struct error *error)
{
    const struct puzzle_word *end = puzzle->words + puzzle->word_count;
    for (const struct puzzle_word *part = puzzle->words; part < end; part++)
        for (const struct puzzle_word *whole = puzzle->words;
             whole < end && puzzle_spend(puzzle, 2); whole++)
            if (part != whole && is_always_part(part, whole))
                return REFUSE(
                    "the cells of \"%.*s\" also spell \"%.*s\", which would then lie in two places",
                    SHOWN(whole->spelling), SHOWN(part->spelling));
    return true;
}

static bool check_avoided(struct puzzle *puzzle, struct error *error)
{
    struct clash clash;
    for (size_t i = 0; i < COUNT_OF(puzzle->order->avoided.lists); i++)
        if (puzzle->order->avoided.lists[i] &&
            !avoided_check_words(puzzle->tray, puzzle->order->avoided.lists[i], error))
            return false;
    return settle_avoided(puzzle, &clash) || !clash.word ||
           REFUSE("the fixed tiles spell \"%.*s\", which is to be avoided",
                  SHOWN(word_spelling(clash.word)));
}

static bool check_all(struct puzzle *puzzle, struct error *error)
{
    if (puzzle->open_count == 0)
        return REFUSE("the board has no open cell");
    for (size_t i = 0; i < puzzle->word_count; i++)
        if (!check_length(puzzle, i, error))
            return false;
    if (!check_avoided(puzzle, error))
        return false;
    if (puzzle->tray->rules->directions && !straight_check(puzzle, error))
        return false;
    if (puzzle->swaps || !has_plain_dice(puzzle->tray))
        return true;
    if (puzzle->order->is_cover && !(check_sum(puzzle, error) && check_parts(puzzle, error)))
        return false;
    if (!check_counts(puzzle, error))
        return false;
    if (puzzle->tray->rules->directions)
        return true;
    for (size_t i = 0; i < puzzle->word_count && puzzle_spend(puzzle, 0); i++)
        if (!check_path(puzzle, &puzzle->words[i], error))
            return false;
    return true;
}

bool obstacles_check(struct puzzle *puzzle, struct error *error)
{
    const bool ok = check_all(puzzle, error);
    return puzzle->workspace->halt ? workspace_explain(puzzle->workspace, error) : ok;
}

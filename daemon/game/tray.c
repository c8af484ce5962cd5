#include "daemon/game/tray.h"

#include "daemon/game/plant.h"
#include "daemon/search/tile.h"

enum { PLANTING_TRIES = 2000 };

bool tray_die_shows(const struct tray *tray, const struct die *die, uint16_t tile)
{
    for (size_t i = 0; i < die->face_count; i++)
        if (tile_equal(board_tile(&tray->board, die->faces[i]), board_tile(&tray->board, tile)))
            return true;
    return false;
}

static uint16_t draw_tile(const struct tray *tray, size_t cell, struct random *random)
{
    if (tray->die_count) {
        const struct die *die = &tray->dice[tray->die_at[cell]];
        return die->faces[random_below(random, die->face_count)];
    }
    uint64_t ticket = random_below(random, tray->weights[tray->stock.face_count - 1]);
    size_t letter = 0;
    for (size_t i = 0; i < tray->stock.face_count; i++)
        letter += tray->weights[i] <= ticket;
    return tray->stock.faces[letter];
}

static void swap(uint16_t *items, size_t a, size_t b)
{
    uint16_t item = items[a];
    items[a] = items[b];
    items[b] = item;
}

static void shuffle_dice(struct tray *tray, struct random *random)
{
    for (size_t i = 0; i < tray->die_count; i++) {
        tray->die_at[i] = (uint16_t)i;
        swap(tray->die_at, i, random_below(random, i + 1));
    }
}

static bool refuse_planting(const struct tray *tray, struct error *error)
{
    if (tray->word_count == 0)
        return FAIL(error, ERROR_UNMET, "fixed: the dice cannot show those tiles together");
    return FAIL(error, ERROR_UNMET, "contains: found no way to fit \"%.*s\"%s on a %ux%u board%s",
                SHOWN(word_spelling(tray->words[0].word)),
                tray->word_count > 1 ? " and the other words" : "", tray->board.rows,
                tray->board.columns,
                tray->die_count ? " of these dice" : " of the dictionary's letters");
}

bool tray_deal(struct tray *tray, struct random *random, struct error *error)
{
    struct board *board = &tray->board;
    for (size_t tries = 0; tries < (tray->word_count ? PLANTING_TRIES : 1); tries++) {
        if (tries && !workspace_has_time(board->workspace))
            break;
        memcpy(tray->placed, tray->fixed, board->cell_count * sizeof *tray->placed);
        shuffle_dice(tray, random);
        if (!plant_words(tray, random) || !plant_dice(tray))
            continue;
        for (size_t cell = 0; cell < board->cell_count; cell++)
            board->cells[cell] = tray->placed[cell] == TILE_UNSET ? draw_tile(tray, cell, random)
                                                                  : tray->placed[cell];
        return true;
    }
    return refuse_planting(tray, error);
}

static void exchange(struct tray *tray, const size_t places[2])
{
    if (tray->die_count)
        swap(tray->die_at, places[0], places[1]);
}

struct tray_change tray_change(struct tray *tray, const uint16_t *locked, struct random *random)
{
    uint16_t *cells = tray->board.cells;
    const size_t cell_count = tray->board.cell_count;
    for (size_t tries = 0; tries < 16 * cell_count; tries++) {
        size_t cell = random_below(random, cell_count);
        size_t other = random_below(random, 2)
                           ? cell
                           : random_below(random, size_max(cell_count, tray->die_count));
        bool swaps_cells = other != cell && other < cell_count;
        if (locked[cell] != TILE_UNSET || (swaps_cells && locked[other] != TILE_UNSET))
            continue;
        struct tray_change change = {{cell, other}, {cells[cell], swaps_cells ? cells[other] : 0}};
        exchange(tray, change.places);
        if (swaps_cells)
            swap(cells, cell, other);
        else
            cells[cell] = draw_tile(tray, cell, random);
        /* With dice, an exchange that shows the same tiles still opens other faces. */
        if (cells[cell] != change.tiles[0] || (tray->die_count && other != cell))
            return change;
    }
    return (struct tray_change){{0, 0}, {cells[0], 0}};
}

void tray_undo(struct tray *tray, struct tray_change change)
{
    exchange(tray, change.places);
    if (change.places[1] < tray->board.cell_count)
        tray->board.cells[change.places[1]] = change.tiles[1];
    tray->board.cells[change.places[0]] = change.tiles[0];
}

void tray_save(const struct tray *tray, struct buffer *out)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        buffer_printf(out, "%s%u", cell ? "." : "", tray->board.cells[cell]);
    for (size_t i = 0; i < tray->die_count; i++)
        buffer_printf(out, ".%u", tray->die_at[i]);
}

static bool load_numbers(struct span *text, uint16_t *numbers, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t number = 0;
        if (!span_to_number(span_cut(text, '.'), &number) || number >= limit)
            return false;
        numbers[i] = (uint16_t)number;
    }
    return true;
}

bool tray_load(struct tray *tray, struct span text)
{
    struct board *board = &tray->board;
    if (!load_numbers(&text, board->cells, board->cell_count, TILE_BUILT_IN + board->tile_count) ||
        !load_numbers(&text, tray->die_at, tray->die_count, tray->die_count) || text.data)
        return false;
    for (size_t i = 0; i < tray->die_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (tray->die_at[earlier] == tray->die_at[i])
                return false;
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        bool is_fixed = tray->fixed[cell] != TILE_UNSET;
        const struct die *die = tray->die_count ? &tray->dice[tray->die_at[cell]] : &tray->stock;
        if (is_fixed && board->cells[cell] != tray->fixed[cell])
            return false;
        if ((tray->die_count || !is_fixed) && !tray_die_shows(tray, die, board->cells[cell]))
            return false;
    }
    return true;
}

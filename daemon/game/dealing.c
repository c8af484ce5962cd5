#include "daemon/game/dealing.h"

#include "daemon/game/place_words.h"

enum { PLACEMENT_TRIES = 2000 };

uint16_t dealer_draw_letter(const struct dealer *dealer, struct random *random)
{
    uint64_t ticket = random_below(random, dealer->weights[dealer->stock.face_count - 1]);
    size_t letter = 0;
    for (size_t left = dealer->stock.face_count; left > 1; left -= left / 2)
        letter += dealer->weights[letter + left / 2 - 1] <= ticket ? left / 2 : 0;
    return dealer->stock.faces[letter];
}

static uint16_t draw_tile(const struct dealer *dealer, size_t seat, struct random *random)
{
    if (!dealer->die_count)
        return dealer_draw_letter(dealer, random);
    const struct die *die = &dealer->dice[dealer->die_at[seat]];
    return die->faces[random_below(random, die->face_count)];
}

static void swap(uint16_t *items, size_t a, size_t b)
{
    uint16_t item = items[a];
    items[a] = items[b];
    items[b] = item;
}

static void shuffle_dice(struct dealer *dealer, struct random *random)
{
    for (size_t i = 0; i < dealer->die_count; i++) {
        dealer->die_at[i] = (uint16_t)i;
        swap(dealer->die_at, i, random_below(random, i + 1));
    }
}

bool dealer_refuse_placement(const struct dealer *dealer, struct error *error)
{
    if (dealer->word_count == 0)
        return FAIL(error, ERROR_UNMET, "fixed: the dice cannot show those tiles together");
    const bool is_late = dealer->board.workspace->halt == HALT_TIME;
    return FAIL(error, ERROR_UNMET, "contains: %s to fit \"%.*s\"%s on a %ux%u board%s",
                is_late ? "the time limit ran out during the search for a way" : "found no way",
                SHOWN(dealer->words[0].spelling),
                dealer->word_count > 1 ? " and the other words" : "", dealer->board.rows,
                dealer->board.columns,
                dealer->die_count ? " of these dice" : " of the dictionary's letters");
}

/* Lays the placed tiles, and draws one for every other cell. */
static bool fill_cells(struct dealer *dealer, struct random *random, struct error *error)
{
    const struct board *board = &dealer->board;
    for (size_t cell = 0, seat = 0; cell < board->cell_count; cell++) {
        if ((cell + 1) % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return workspace_explain(board->workspace, error);
        dealer_put(dealer, cell,
                   dealer->placed[cell] == TILE_UNSET ? draw_tile(dealer, seat, random)
                                                      : dealer->placed[cell]);
        seat += !dealer->seats || !dealer->is_hole[cell];
    }
    return true;
}

bool dealer_deal(struct dealer *dealer, struct random *random, struct error *error)
{
    struct board *board = &dealer->board;
    for (size_t tries = 0; tries < (dealer->word_count ? PLACEMENT_TRIES : 1); tries++) {
        if (tries && !workspace_has_time(board->workspace))
            break;
        memcpy(dealer->placed, dealer->fixed, board->cell_count * sizeof *dealer->placed);
        shuffle_dice(dealer, random);
        if (place_words(dealer, random) && place_dice(dealer))
            return fill_cells(dealer, random, error);
    }
    return dealer_refuse_placement(dealer, error);
}

bool dealer_deal_around(struct dealer *dealer, struct random *random, struct error *error)
{
    shuffle_dice(dealer, random);
    return place_dice(dealer) ? fill_cells(dealer, random, error)
                              : dealer_refuse_placement(dealer, error);
}

static void exchange(struct dealer *dealer, const size_t places[2])
{
    if (dealer->die_count)
        swap(dealer->die_at, places[0], places[1]);
}

struct board_change dealer_change(struct dealer *dealer, const uint16_t *locked,
                                  struct random *random)
{
    const uint16_t *dealt = dealer->dealt;
    const size_t seat_count = dealer->seat_count;
    for (size_t tries = 0; tries < 16 * seat_count; tries++) {
        const size_t seat = random_below(random, seat_count);
        const size_t other = random_below(random, 2)
                                 ? seat
                                 : random_below(random, size_max(seat_count, dealer->die_count));
        const size_t cell = dealer_cell_of(dealer, seat);
        const size_t other_cell = other < seat_count ? dealer_cell_of(dealer, other) : cell;
        if (locked[cell] != TILE_UNSET || locked[other_cell] != TILE_UNSET)
            continue;
        struct board_change change = {
            {seat, other}, {cell, other_cell}, {dealt[cell], dealt[other_cell]}};
        exchange(dealer, change.places);
        dealer_put(dealer, other_cell, change.tiles[0]);
        dealer_put(dealer, cell,
                   other_cell == cell ? draw_tile(dealer, seat, random) : change.tiles[1]);
        /* With dice, an exchange that shows the same tiles still opens other faces. */
        if (dealt[cell] != change.tiles[0] || (dealer->die_count && other != seat))
            return change;
    }
    return (struct board_change){.tiles = {dealt[0], dealt[0]}};
}

void dealer_undo(struct dealer *dealer, struct board_change change)
{
    exchange(dealer, change.places);
    dealer_put(dealer, change.cells[1], change.tiles[1]);
    dealer_put(dealer, change.cells[0], change.tiles[0]);
}

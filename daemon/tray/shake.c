#include "daemon/tray/shake.h"

#include "daemon/tray/dice_match.h"

enum { ROUNDS_FOR_A_DRAW = 10, DRAWS_MAX = 12 };

uint16_t shake_letter(const struct tray *tray, struct random *random)
{
    uint64_t ticket = random_below(random, tray->weights[tray->stock.face_count - 1]);
    size_t letter = 0;
    for (size_t left = tray->stock.face_count; left > 1; left -= left / 2)
        letter += tray->weights[letter + left / 2 - 1] <= ticket ? left / 2 : 0;
    return tray->stock.faces[letter];
}

static uint64_t weight_of(const struct tray *tray, size_t letter)
{
    return tray->weights[letter] - (letter ? tray->weights[letter - 1] : 0);
}

uint16_t shake_other_letter(const struct tray *tray, size_t round, struct random *random)
{
    uint16_t tile = shake_letter(tray, random);
    uint64_t least = UINT64_MAX;
    for (size_t count = size_min(round / ROUNDS_FOR_A_DRAW, DRAWS_MAX); count; count--) {
        const size_t letter = random_below(random, tray->stock.face_count);
        if (weight_of(tray, letter) && weight_of(tray, letter) < least) {
            least = weight_of(tray, letter);
            tile = tray->stock.faces[letter];
        }
    }
    return tile;
}

static uint16_t draw_tile(const struct tray *tray, size_t seat, struct random *random)
{
    if (!tray->die_count)
        return shake_letter(tray, random);
    const struct die *die = &tray->dice[tray->die_at[seat]];
    return die->faces[random_below(random, die->face_count)];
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

/* Lays the placed tiles, and draws one for every other cell. */
static bool fill_cells(struct tray *tray, struct random *random, struct error *error)
{
    const struct board *board = &tray->board;
    for (size_t cell = 0, seat = 0; cell < board->cell_count; cell++) {
        if ((cell + 1) % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return workspace_explain(board->workspace, error);
        tray_put(tray, cell,
                 tray->placed[cell] == TILE_UNSET ? draw_tile(tray, seat, random)
                                                  : tray->placed[cell]);
        seat += !tray->seats || !tray->is_hole[cell];
    }
    return true;
}

bool shake_all(struct tray *tray, struct random *random, struct error *error)
{
    shuffle_dice(tray, random);
    if (!dice_match(tray, tray->placed))
        return FAIL(error, ERROR_UNMET, "fixed: the dice cannot show those tiles together");
    return fill_cells(tray, random, error);
}

static size_t seat_of(const struct tray *tray, size_t cell)
{
    size_t seat = tray->seats ? 0 : cell;
    while (tray_cell_of(tray, seat) != cell)
        seat++;
    return seat;
}

void shake_cell(struct tray *tray, size_t cell, size_t round, struct random *random)
{
    if (!tray->die_count) {
        tray_put(tray, cell, shake_other_letter(tray, round, random));
        return;
    }
    const size_t seat = seat_of(tray, cell);
    const size_t other = round < ROUNDS_FOR_A_DRAW ? seat : random_below(random, tray->die_count);
    if (other >= tray->seat_count) {
        swap(tray->die_at, seat, other);
    } else if (tray->placed[tray_cell_of(tray, other)] == TILE_UNSET) {
        swap(tray->die_at, seat, other);
        tray_put(tray, tray_cell_of(tray, other), tray->dealt[cell]);
    }
    tray_put(tray, cell, draw_tile(tray, seat, random));
}

static void exchange(struct tray *tray, const size_t places[2])
{
    if (tray->die_count)
        swap(tray->die_at, places[0], places[1]);
}

struct board_change shake_change(struct tray *tray, const uint16_t *locked, struct random *random)
{
    const uint16_t *dealt = tray->dealt;
    const size_t seat_count = tray->seat_count;
    for (size_t tries = 0; tries < 16 * seat_count; tries++) {
        const size_t seat = random_below(random, seat_count);
        const size_t other = random_below(random, 2)
                                 ? seat
                                 : random_below(random, size_max(seat_count, tray->die_count));
        const size_t cell = tray_cell_of(tray, seat);
        const size_t other_cell = other < seat_count ? tray_cell_of(tray, other) : cell;
        if (locked[cell] != TILE_UNSET || locked[other_cell] != TILE_UNSET)
            continue;
        struct board_change change = {
            {seat, other}, {cell, other_cell}, {dealt[cell], dealt[other_cell]}};
        exchange(tray, change.places);
        tray_put(tray, other_cell, change.tiles[0]);
        tray_put(tray, cell, other_cell == cell ? draw_tile(tray, seat, random) : change.tiles[1]);
        /* With dice, an exchange that shows the same tiles still opens other faces. */
        if (dealt[cell] != change.tiles[0] || (tray->die_count && other != seat))
            return change;
    }
    return (struct board_change){.tiles = {dealt[0], dealt[0]}};
}

void shake_undo(struct tray *tray, struct board_change change)
{
    exchange(tray, change.places);
    tray_put(tray, change.cells[1], change.tiles[1]);
    tray_put(tray, change.cells[0], change.tiles[0]);
}

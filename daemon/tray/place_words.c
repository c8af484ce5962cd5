#include "daemon/tray/place_words.h"

#include "common/base/utf8.h"

enum { STEPS_FOR_A_WORD = 400 };

struct placement {
    struct tray *tray;
    struct random *random;
    uint32_t letters[WORD_LETTERS_MAX];
    uint32_t path[WORD_LETTERS_MAX];
    size_t length;
    size_t steps_left;
};

/* How many letters from `at` the tile can spell; 0 for none. */
static size_t letters_spelt(const struct placement *placement, uint16_t number, size_t at)
{
    const struct tile *tile = board_tile(&placement->tray->board, number);
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        size_t end = at + face->length;
        if (end <= placement->length && (!face->only_first || at == 0) &&
            (!face->only_last || end == placement->length) &&
            memcmp(face->letters, placement->letters + at, face->length * sizeof(uint32_t)) == 0)
            return face->length;
    }
    return tile->traits & TRAIT_WILD ? 1 : 0;
}

static uint16_t choose_tile(struct placement *placement, size_t at)
{
    const struct die *stock = &placement->tray->stock;
    uint16_t chosen = TILE_UNSET;
    size_t fitting = 0;
    for (size_t i = 0; i < stock->face_count; i++)
        if (letters_spelt(placement, stock->faces[i], at) &&
            random_below(placement->random, ++fitting) == 0)
            chosen = stock->faces[i];
    return chosen;
}

static bool is_on_path(const struct placement *placement, size_t tiles, uint32_t cell)
{
    for (size_t i = 0; i < tiles && placement->tray->rules->reuse == REUSE_NEVER; i++)
        if (placement->path[i] == cell)
            return true;
    return false;
}

/* Spells the word on from letter `at`, with `cell` as the tile after `tiles` others. */
static bool place_from(struct placement *placement, uint32_t cell, size_t at, size_t tiles)
{
    struct tray *tray = placement->tray;
    if (placement->steps_left == 0 || is_on_path(placement, tiles, cell))
        return false;
    placement->steps_left--;
    uint16_t before = tray->placed[cell];
    uint16_t tile = before == TILE_UNSET ? choose_tile(placement, at) : before;
    size_t spelt = tile == TILE_UNSET ? 0 : letters_spelt(placement, tile, at);
    if (spelt == 0)
        return false;
    tray->placed[cell] = tile;
    placement->path[tiles] = cell;
    if (at + spelt == placement->length)
        return true;

    uint32_t next[NEIGHBOURS_MAX];
    size_t count = board_neighbours(&tray->board, tray->rules, cell, next);
    /* Tiles that are down already go first, so that words share them. */
    for (size_t i = 0; i < count; i++)
        if (tray->placed[next[i]] != TILE_UNSET &&
            place_from(placement, next[i], at + spelt, tiles + 1))
            return true;
    while (count) {
        size_t pick = random_below(placement->random, count);
        if (tray->placed[next[pick]] == TILE_UNSET &&
            place_from(placement, next[pick], at + spelt, tiles + 1))
            return true;
        next[pick] = next[--count];
    }
    tray->placed[cell] = before;
    return false;
}

bool place_words(struct tray *tray, struct random *random)
{
    const size_t cell_count = tray->board.cell_count;
    for (size_t i = 0; i < tray->word_count; i++) {
        struct placement placement = {
            .tray = tray, .random = random, .steps_left = STEPS_FOR_A_WORD};
        for (struct span key = tray->words[i].key; key.size && placement.length < WORD_LETTERS_MAX;)
            placement.letters[placement.length++] = utf8_next(&key);
        size_t first = random_below(random, cell_count);
        size_t tried = 0;
        while (!place_from(&placement, (uint32_t)((first + tried) % cell_count), 0, 0))
            if (++tried == cell_count || placement.steps_left == 0)
                return false;
    }
    return true;
}

static uint16_t placed_in(const struct tray *tray, size_t seat)
{
    return tray->placed[tray_cell_of(tray, seat)];
}

/* Gives `seat` a die that shows its tile, if need be by finding another for the seat that had it:
 * an augmenting path of a bipartite matching. Seats before `settled` must stay served. */
static bool find_die(struct tray *tray, size_t seat, size_t settled, bool *is_tried)
{
    uint16_t *die_at = tray->die_at;
    for (size_t place = 0; place < tray->die_count; place++) {
        if (is_tried[die_at[place]] ||
            !tray_die_shows(tray, &tray->dice[die_at[place]], placed_in(tray, seat)))
            continue;
        uint16_t die = die_at[place];
        is_tried[die] = true;
        if (place < settled && placed_in(tray, place) != TILE_UNSET &&
            !find_die(tray, place, settled, is_tried))
            continue;
        for (place = 0; die_at[place] != die;) /* the search may have moved it */
            place++;
        die_at[place] = die_at[seat];
        die_at[seat] = die;
        return true;
    }
    return false;
}

bool place_dice(struct tray *tray)
{
    assert(tray->die_count <= RULES_DICE_BYTES / 2);
    for (size_t seat = 0; tray->die_count && seat < tray->seat_count; seat++) {
        bool is_tried[RULES_DICE_BYTES / 2] = {0};
        if (placed_in(tray, seat) != TILE_UNSET && !find_die(tray, seat, seat, is_tried))
            return false;
    }
    return true;
}

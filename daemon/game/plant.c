#include "daemon/game/plant.h"

#include "common/text.h"

enum { STEPS_FOR_A_WORD = 400 };

struct planting {
    struct tray *tray;
    struct random *random;
    uint32_t letters[WORD_LETTERS_MAX];
    uint32_t path[WORD_LETTERS_MAX];
    size_t length;
    size_t steps_left;
};

/* How many letters from `at` the tile can spell; 0 for none. */
static size_t letters_spelt(const struct planting *planting, uint16_t number, size_t at)
{
    const struct tile *tile = board_tile(&planting->tray->board, number);
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        size_t end = at + face->length;
        if (end <= planting->length && (!face->only_first || at == 0) &&
            (!face->only_last || end == planting->length) &&
            memcmp(face->letters, planting->letters + at, face->length * sizeof(uint32_t)) == 0)
            return face->length;
    }
    return tile->traits & TRAIT_WILD ? 1 : 0;
}

static uint16_t choose_tile(struct planting *planting, size_t at)
{
    const struct die *stock = &planting->tray->stock;
    uint16_t chosen = TILE_UNSET;
    size_t fitting = 0;
    for (size_t i = 0; i < stock->face_count; i++)
        if (letters_spelt(planting, stock->faces[i], at) &&
            random_below(planting->random, ++fitting) == 0)
            chosen = stock->faces[i];
    return chosen;
}

static bool is_on_path(const struct planting *planting, size_t tiles, uint32_t cell)
{
    for (size_t i = 0; i < tiles && planting->tray->rules->reuse == REUSE_NEVER; i++)
        if (planting->path[i] == cell)
            return true;
    return false;
}

/* Spells the word on from letter `at`, with `cell` as the tile after `tiles` others. */
static bool plant_from(struct planting *planting, uint32_t cell, size_t at, size_t tiles)
{
    struct tray *tray = planting->tray;
    if (planting->steps_left == 0 || is_on_path(planting, tiles, cell))
        return false;
    planting->steps_left--;
    uint16_t before = tray->placed[cell];
    uint16_t tile = before == TILE_UNSET ? choose_tile(planting, at) : before;
    size_t spelt = tile == TILE_UNSET ? 0 : letters_spelt(planting, tile, at);
    if (spelt == 0)
        return false;
    tray->placed[cell] = tile;
    planting->path[tiles] = cell;
    if (at + spelt == planting->length)
        return true;

    uint32_t next[NEIGHBOURS_MAX];
    size_t count = board_neighbours(&tray->board, tray->rules, cell, next);
    /* Tiles that are down already go first, so that words share them. */
    for (size_t i = 0; i < count; i++)
        if (tray->placed[next[i]] != TILE_UNSET &&
            plant_from(planting, next[i], at + spelt, tiles + 1))
            return true;
    while (count) {
        size_t pick = random_below(planting->random, count);
        if (tray->placed[next[pick]] == TILE_UNSET &&
            plant_from(planting, next[pick], at + spelt, tiles + 1))
            return true;
        next[pick] = next[--count];
    }
    tray->placed[cell] = before;
    return false;
}

bool plant_words(struct tray *tray, struct random *random)
{
    const size_t cell_count = tray->board.cell_count;
    for (size_t i = 0; i < tray->word_count; i++) {
        struct planting planting = {.tray = tray, .random = random, .steps_left = STEPS_FOR_A_WORD};
        for (struct span key = tray->words[i].key; key.size && planting.length < WORD_LETTERS_MAX;)
            planting.letters[planting.length++] = text_next(&key);
        size_t first = random_below(random, cell_count);
        size_t tried = 0;
        while (!plant_from(&planting, (uint32_t)((first + tried) % cell_count), 0, 0))
            if (++tried == cell_count || planting.steps_left == 0)
                return false;
    }
    return true;
}

/* Gives `cell` a die that shows its tile, if need be by finding another for the cell that had it:
 * an augmenting path of a bipartite matching. Cells before `settled` must stay served. */
static bool find_die(struct tray *tray, size_t cell, size_t settled, bool *is_tried)
{
    uint16_t *die_at = tray->die_at;
    for (size_t place = 0; place < tray->die_count; place++) {
        if (is_tried[die_at[place]] ||
            !tray_die_shows(tray, &tray->dice[die_at[place]], tray->placed[cell]))
            continue;
        uint16_t die = die_at[place];
        is_tried[die] = true;
        if (place < settled && tray->placed[place] != TILE_UNSET &&
            !find_die(tray, place, settled, is_tried))
            continue;
        for (place = 0; die_at[place] != die;) /* the search may have moved it */
            place++;
        die_at[place] = die_at[cell];
        die_at[cell] = die;
        return true;
    }
    return false;
}

bool plant_dice(struct tray *tray)
{
    for (size_t cell = 0; tray->die_count && cell < tray->board.cell_count; cell++) {
        bool is_tried[RULES_DICE_BYTES / 2] = {0};
        if (tray->placed[cell] != TILE_UNSET && !find_die(tray, cell, cell, is_tried))
            return false;
    }
    return true;
}

#include "daemon/search/large/pieces.h"

static bool add_face(struct pieces *pieces, const struct search *search, size_t number,
                     const struct face *face)
{
    const struct tile *tile = board_tile(search->query.board, number);
    struct tile_pieces *own = &pieces->tiles[number];
    uint8_t symbols[FACE_SYMBOLS_MAX];
    const size_t count = face_symbols(face, search->dictionary, symbols);
    if (count == 0)
        return true;
    pieces->items = workspace_extend(search->workspace, pieces->items, pieces->count + count,
                                     &pieces->capacity, sizeof *pieces->items);
    if (!pieces->items)
        return false;

    struct piece *run = &pieces->items[pieces->count];
    for (size_t i = 0; i < count; i++)
        run[i] = (struct piece){.score = NO_TILES,
                                .letter = tile->traits & TRAIT_WILD ? face->letters[0] : 0,
                                .symbol = symbols[i],
                                .ends_tile = i + 1 == count,
                                .only_first = face->only_first,
                                .only_last = face->only_last};
    tile_score_add(&run->score, tile, scoring_face(&search->scoring, tile, face));
    run->other = own->first[run->symbol];

    own->is_simple = !own->symbols && count == 1 && !face->only_first && !face->only_last;
    own->symbol = own->symbols ? SYMBOL_SEVERAL : run->symbol;
    own->score = run->score;
    own->symbols |= UINT32_C(1) << run->symbol;
    own->first[run->symbol] = (uint32_t)pieces->count;
    pieces->count += count;
    return true;
}

static bool add_tile(struct pieces *pieces, const struct search *search, size_t number)
{
    const struct tile *tile = board_tile(search->query.board, number);
    const struct dictionary *dictionary = search->dictionary;
    const bool is_wild = tile->traits & search->traits & TRAIT_WILD;
    pieces->tiles[number] = (struct tile_pieces){.symbol = SYMBOL_NONE};
    for (size_t i = 0; i < tile->face_count; i++)
        if (!add_face(pieces, search, number, &tile->faces[i]))
            return false;
    for (size_t i = 0; is_wild && i < dictionary->letter_count; i++) {
        const struct face letter = {.length = 1, .letters = {dictionary->alphabet[i].code_point}};
        if (!add_face(pieces, search, number, &letter))
            return false;
    }
    return true;
}

bool pieces_init(struct pieces *pieces, const struct search *search)
{
    const size_t tile_count = TILE_BUILT_IN + search->query.board->tile_count;
    *pieces = (struct pieces){.count = 1};
    pieces->tiles = workspace_allocate(search->workspace, tile_count, sizeof *pieces->tiles);
    bool ok = pieces->tiles;
    for (size_t number = 0; ok && number < tile_count; number++)
        ok = add_tile(pieces, search, number);
    return ok;
}

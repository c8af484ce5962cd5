#include "daemon/search/slots.h"

static slot_set only(size_t slot)
{
    return (slot_set)1 << slot;
}

static void update_geometry(struct slot_graph *graph, const struct board *board,
                            const struct rules *rules)
{
    struct geometry *geometry = &graph->geometry;
    if (geometry->rows == board->rows && geometry->columns == board->columns &&
        geometry->adjacency == rules->adjacency && geometry->wrap == rules->wrap &&
        geometry->reuse == rules->reuse)
        return;
    *geometry = (struct geometry){.rows = board->rows,
                                  .columns = board->columns,
                                  .adjacency = rules->adjacency,
                                  .wrap = rules->wrap,
                                  .reuse = rules->reuse};
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        uint32_t neighbours[NEIGHBOURS_MAX];
        for (size_t i = board_neighbours(board, rules, cell, neighbours); i-- > 0;)
            geometry->next[cell] |= only(neighbours[i]);
        geometry->keep[cell] = ~(rules->reuse == REUSE_NEVER ? only(cell) : 0);
    }
}

/* Fills in the cells' own slots. Returns false if some tile needs more than that. */
static bool build_plain(struct slot_graph *graph, const struct search *search)
{
    const struct board *board = search->query.board;
    bool plain = !(search->traits & (TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG));
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const struct tile *tile = board_tile_at(board, cell);
        const struct letter *letter =
            dictionary_letter(search->dictionary, tile->faces[0].letters[0]);
        graph->symbol[cell] = letter ? letter->symbols[0] : SYMBOL_NONE;
        graph->cell[cell] = (uint8_t)cell;
        plain &= !letter || letter->symbols[1] == SYMBOL_NONE;
    }
    return plain;
}

/* The slots in which each cell's faces begin and end. */
struct doors {
    slot_set entries[SLOTS_MAX];
    slot_set only_first;
    slot_set exits; /* from which a word may go on */
};

/* Chains the slots of one face, starting in the cell's own slot if no face has yet. */
static bool add_face(struct slot_graph *graph, const struct search *search, struct doors *doors,
                     uint32_t cell, uint8_t face_number)
{
    const struct face *face = &board_tile_at(search->query.board, cell)->faces[face_number];
    uint8_t symbols[FACE_SYMBOLS_MAX];
    size_t count = face_symbols(face, search->dictionary, symbols);
    if (count == 0)
        return true;
    if (graph->count + count - !doors->entries[cell] > SLOTS_MAX)
        return false;
    graph->has_escapes |= count > face->length;

    size_t slot = doors->entries[cell] ? graph->count++ : cell;
    doors->entries[cell] |= only(slot);
    doors->only_first |= face->only_first ? only(slot) : 0;
    for (size_t i = 0;; i++) {
        graph->symbol[slot] = symbols[i];
        graph->cell[slot] = (uint8_t)cell;
        graph->face[slot] = face_number;
        graph->own_next[slot] = 0;
        if (i + 1 == count)
            break;
        graph->ends_tile[slot] = 0;
        graph->own_next[slot] = only(graph->count);
        slot = graph->count++;
    }
    doors->exits |= face->only_last ? 0 : only(slot);
    return true;
}

static bool build_chains(struct slot_graph *graph, const struct search *search)
{
    const struct board *board = search->query.board;
    struct doors doors;
    doors.only_first = doors.exits = graph->starts = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        graph->symbol[cell] = SYMBOL_NONE;
        doors.entries[cell] = 0;
        for (uint8_t face = 0; face < board_tile_at(board, cell)->face_count; face++)
            if (!add_face(graph, search, &doors, cell, face))
                return false;
        graph->starts |= doors.entries[cell];
    }

    for (size_t slot = 0; slot < graph->count; slot++) {
        size_t cell = graph->cell[slot];
        graph->own_keep[slot] =
            ~(search->query.rules->reuse == REUSE_NEVER ? doors.entries[cell] : 0);
        if (!(doors.exits & only(slot)))
            continue;
        slot_set next = graph->geometry.next[cell];
        for (size_t other = board->cell_count; other < graph->count; other++)
            if (graph->starts & only(other) && next & only(graph->cell[other]))
                next |= only(other);
        graph->own_next[slot] = next & ~doors.only_first;
    }
    graph->next = graph->own_next;
    graph->keep = graph->own_keep;
    return true;
}

bool slots_build(struct slot_graph *graph, const struct search *search)
{
    const struct board *board = search->query.board;
    if (board->cell_count > SLOTS_MAX || search->traits & TRAIT_WILD)
        return false;
    update_geometry(graph, board, search->query.rules);
    memset(graph->symbol, SYMBOL_NONE, sizeof graph->symbol);
    memset(graph->ends_tile, 1, sizeof graph->ends_tile);
    memset(graph->face, 0, sizeof graph->face);
    graph->count = board->cell_count;
    graph->most_moves = NEIGHBOURS_MAX * (search->traits & TRAIT_EITHER ? TILE_FACES_MAX : 1);
    graph->has_escapes = false;
    graph->starts = ~(slot_set)0;
    graph->next = graph->geometry.next;
    graph->keep = graph->geometry.keep;
    return build_plain(graph, search) || build_chains(graph, search);
}

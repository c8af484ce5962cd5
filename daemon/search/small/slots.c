#include "daemon/search/small/slots.h"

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
    bool plain = !(search->traits & (TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG));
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
struct cell_slots {
    slot_set entries[SLOTS_MAX];
    slot_set only_first;
    slot_set exits; /* from which a word may go on */
};

/* Chains the slots of one face, starting in the cell's own slot if no face has yet. */
static bool add_face(struct slot_graph *graph, const struct search *search,
                     struct cell_slots *slots, uint32_t cell, const struct face *face)
{
    const struct tile *tile = board_tile_at(search->query.board, cell);
    const bool is_wild = tile->traits & TRAIT_WILD;
    uint8_t symbols[FACE_SYMBOLS_MAX];
    size_t count = face_symbols(face, search->dictionary, symbols);
    if (count == 0)
        return true;
    if (graph->count + count - !slots->entries[cell] > SLOTS_MAX)
        return false;
    graph->has_escapes |= count > face->length;

    size_t slot = slots->entries[cell] ? graph->count++ : cell;
    slots->entries[cell] |= only(slot);
    slots->only_first |= face->only_first ? only(slot) : 0;
    for (size_t i = 0;; i++) {
        graph->symbol[slot] = symbols[i];
        graph->cell[slot] = (uint8_t)cell;
        graph->face[slot] = is_wild ? 0 : (uint8_t)(face - tile->faces);
        graph->letter[slot] = is_wild ? face->letters[0] : 0;
        graph->own_next[slot] = 0;
        if (i + 1 == count)
            break;
        graph->ends_tile[slot] = 0;
        graph->inside_tiles |= only(slot);
        graph->own_next[slot] = only(graph->count);
        slot = graph->count++;
    }
    slots->exits |= face->only_last ? 0 : only(slot);
    return true;
}

/* A wildcard has a face for each letter of the dictionary. */
static bool add_tile(struct slot_graph *graph, const struct search *search,
                     struct cell_slots *slots, uint32_t cell)
{
    const struct tile *tile = board_tile_at(search->query.board, cell);
    const struct dictionary *dictionary = search->dictionary;
    slots->entries[cell] = only(cell);
    if (!tile->traits && tile->face_count && !(dictionary->escapes >> graph->symbol[cell] & 1)) {
        slots->exits |= only(cell); /* its own slot is all that it needs */
        return true;
    }
    graph->symbol[cell] = SYMBOL_NONE;
    slots->entries[cell] = 0;
    bool fits = true;
    for (size_t i = 0; fits && i < tile->face_count; i++)
        fits = add_face(graph, search, slots, cell, &tile->faces[i]);
    for (size_t i = 0; fits && tile->traits & TRAIT_WILD && i < dictionary->letter_count; i++)
        fits =
            add_face(graph, search, slots, cell,
                     &(struct face){.length = 1, .letters = {dictionary->alphabet[i].code_point}});
    return fits;
}

static bool build_chains(struct slot_graph *graph, const struct search *search)
{
    const struct board *board = search->query.board;
    struct cell_slots slots;
    uint8_t forks[SLOTS_MAX]; /* the cells with more than one entry */
    size_t fork_count = 0;
    slots.only_first = slots.exits = graph->starts = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        if (!add_tile(graph, search, &slots, cell))
            return false;
        graph->starts |= slots.entries[cell];
        if (slots.entries[cell] & (slots.entries[cell] - 1))
            forks[fork_count++] = (uint8_t)cell;
    }

    for (size_t slot = 0; slot < graph->count; slot++) {
        size_t cell = graph->cell[slot];
        graph->own_keep[slot] =
            ~(search->query.rules->reuse == REUSE_NEVER ? slots.entries[cell] : 0);
        if (!(slots.exits & only(slot)))
            continue;
        slot_set next = graph->geometry.next[cell];
        for (size_t i = 0; i < fork_count; i++)
            next |= next & only(forks[i]) ? slots.entries[forks[i]] : 0;
        graph->own_next[slot] = next & ~slots.only_first;
    }
    graph->has_forks = fork_count > 0;
    graph->next = graph->own_next;
    graph->keep = graph->own_keep;
    return true;
}

bool slots_build(struct slot_graph *graph, const struct search *search)
{
    const struct board *board = search->query.board;
    assert(board->cell_count <= SLOTS_MAX);
    update_geometry(graph, board, search->query.rules);
    memset(graph->symbol, SYMBOL_NONE, sizeof graph->symbol);
    memset(graph->ends_tile, 1, sizeof graph->ends_tile);
    memset(graph->face, 0, sizeof graph->face);
    memset(graph->letter, 0, graph->count * sizeof *graph->letter); /* those of the last board */
    graph->count = board->cell_count;
    graph->has_escapes = graph->has_forks = false;
    graph->inside_tiles = 0;
    graph->starts = ~(slot_set)0;
    graph->next = graph->geometry.next;
    graph->keep = graph->geometry.keep;
    return build_plain(graph, search) || build_chains(graph, search);
}

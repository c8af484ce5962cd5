/* A depth-first search down the trie, which follows the path's cells, then any, and stops at the
 * first word that counts. */
#include "daemon/referee/onward.h"

#include "common/base/utf8.h"
#include "daemon/board/rays.h"

enum { STEPS_BETWEEN_CHECKS = 256, MEMO_BITS = 12 };

struct growth {
    const struct query *query;
    const struct dictionary *dictionary;
    size_t given;  /* how many of the cells are the path's own */
    size_t length; /* of the key, or 0 without one */
    uint32_t key[WORD_LETTERS_MAX];
    uint32_t cells[WORD_LETTERS_MAX + 1];
    size_t steps;
    uint64_t *memo; /* recent points on the path's own cells, by their hash; or NULL */
    bool is_found, is_halted;
};

/* How far it has come. */
struct point {
    uint32_t node, tiles, letters, swaps;
};

static bool is_over(const struct growth *growth)
{
    return growth->is_found || growth->is_halted;
}

static bool is_used(const struct growth *growth, size_t tiles, uint32_t cell)
{
    for (size_t i = 0; i < tiles && growth->query->rules->reuse == REUSE_NEVER; i++)
        if (growth->cells[i] == cell)
            return true;
    return false;
}

static size_t list_next_cells(const struct growth *growth, size_t tiles,
                              uint32_t next[NEIGHBOURS_MAX])
{
    const struct board *board = growth->query->board;
    const struct rules *rules = growth->query->rules;
    const uint32_t *cells = growth->cells;
    if (!rules->directions)
        return board_neighbours(board, rules, cells[tiles - 1], next);
    struct ray rays[NUMBER_OF_DIRECTIONS];
    size_t count = 0;
    for (size_t i = rays_list(board, rules, rays); i-- > 0;) {
        next[count] = ray_next(board, rules->wrap, rays[i], cells[tiles - 1]);
        count += next[count] != NO_CELL &&
                 (tiles == 1 || ray_next(board, rules->wrap, rays[i], cells[0]) == cells[1]);
    }
    return count;
}

/* Swaps, and tiles such as (a|aa), reach one point on the path's own cells in countless ways. */
static bool was_visited(struct growth *growth, struct point at)
{
    const struct board *board = growth->query->board;
    if (at.tiles > growth->given ||
        !(at.swaps || board_tile_at(board, growth->cells[at.tiles - 1])->traits & TRAIT_EITHER))
        return false;
    if (!growth->memo)
        growth->memo =
            workspace_allocate_zeroed(board->workspace, 1 << MEMO_BITS, sizeof(uint64_t));
    if (!growth->memo)
        return growth->is_halted = true;
    const uint64_t point = (uint64_t)at.node << 32 | at.tiles << 16 | at.swaps;
    uint64_t *place = &growth->memo[point * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
    const bool is_there = *place == point;
    *place = point;
    return is_there;
}

static void enter(struct growth *growth, struct point at);

/* Goes on from a tile that has just been spelt. */
static void leave(struct growth *growth, struct point at, bool may_go_on)
{
    const struct query *query = growth->query;
    const struct node node = growth->dictionary->nodes[at.node];
    if (at.tiles > growth->given && node.mask & NODE_IS_WORD &&
        at.letters >= query->rules->min_length &&
        !lexicon_hides(query->lexicon, dictionary_word(growth->dictionary, at.node)))
        growth->is_found = true;
    if (!may_go_on || !(node.mask & NODE_CHILDREN) ||
        (at.tiles == growth->given && at.letters < growth->length) || was_visited(growth, at))
        return;
    if (at.tiles < growth->given) {
        enter(growth, at);
        return;
    }
    uint32_t next[NEIGHBOURS_MAX];
    for (size_t i = list_next_cells(growth, at.tiles, next); i-- > 0 && !is_over(growth);) {
        growth->cells[at.tiles] = next[i];
        if (!is_used(growth, at.tiles, next[i]))
            enter(growth, at);
    }
}

static void try_face(struct growth *growth, struct point at, const struct face *face)
{
    const bool follows_key = growth->length && at.tiles < growth->given;
    if ((face->only_first && at.tiles) ||
        at.letters + face->length >
            (follows_key ? growth->length : growth->query->rules->max_length))
        return;
    for (size_t i = 0; i < face->length; i++, at.letters++) {
        const struct letter *letter = dictionary_letter(growth->dictionary, face->letters[i]);
        if (!letter || (follows_key && growth->key[at.letters] != face->letters[i]) ||
            !dictionary_step(growth->dictionary, letter, &at.node))
            return;
    }
    at.tiles++;
    leave(growth, at, !face->only_last);
}

static void enter(struct growth *growth, struct point at)
{
    const struct query *query = growth->query;
    const struct tile *tile = board_tile_at(query->board, growth->cells[at.tiles]);
    const bool is_wild = tile->traits & TRAIT_WILD;
    const bool may_swap = tile->face_count && at.swaps < query->rules->swaps &&
                          (growth->length || at.tiles >= growth->given);
    if (++growth->steps % STEPS_BETWEEN_CHECKS == 0)
        growth->is_halted |= !workspace_has_time(query->board->workspace);
    for (size_t i = 0; i < tile->face_count && !is_over(growth); i++)
        try_face(growth, at, &tile->faces[i]);
    at.swaps += !is_wild;
    for (size_t i = 0;
         (is_wild || may_swap) && i < growth->dictionary->letter_count && !is_over(growth); i++)
        try_face(growth, at,
                 &(struct face){1, .letters = {growth->dictionary->alphabet[i].code_point}});
}

bool onward_find(const struct query *query, const struct path *path, struct span key,
                 bool *can_grow)
{
    const size_t most = query->rules->max_length;
    struct growth growth = {.query = query, .given = path->count};
    *can_grow = false;
    if (path->count >= most || utf8_length(key) >= most)
        return true;
    for (size_t i = 0; i < path->count; i++)
        growth.cells[i] = path->moves[i].cell;
    while (key.size)
        growth.key[growth.length++] = utf8_next(&key);
    for (size_t i = 0; !is_over(&growth) && (growth.dictionary = lexicon_layer(query->lexicon, i));
         i++) {
        growth.memo = NULL;
        enter(&growth, (struct point){0});
    }
    *can_grow = growth.is_found;
    return !growth.is_halted;
}

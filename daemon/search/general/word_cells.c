#include "daemon/search/general/word_cells.h"

struct word_cells *word_cells_new(const struct prefix_cells *prefix)
{
    struct word_cells *word = workspace_allocate(prefix->workspace, 1, sizeof *word);
    if (!word)
        return NULL;
    *word = (struct word_cells){
        .prefix = prefix,
        .cells = prefix_cells_new_set(prefix),
        .starts = prefix_cells_new_set(prefix),
        .exits = workspace_allocate(prefix->workspace, (prefix->depth_max + 1) * prefix->layers,
                                    prefix->blocks * sizeof(uint64_t)),
        .tiles = prefix_cells_new_set(prefix),
        .before = prefix_cells_new_set(prefix),
    };
    return word->cells && word->starts && word->exits && word->tiles && word->before ? word : NULL;
}

static uint64_t *exits_at(const struct word_cells *word, size_t depth, size_t swaps)
{
    return word->exits + (depth * word->prefix->layers + swaps) * word->prefix->blocks;
}

/* Goes back over the tiles that are among both `exits` and `cells`, to the first `depth` letters
 * with at most `swaps` swaps. */
static void pass_back(struct word_cells *word, const uint64_t *exits, const uint64_t *cells,
                      size_t depth, size_t swaps)
{
    const struct prefix_cells *prefix = word->prefix;
    const uint64_t *entries = prefix_cells_entries(prefix, depth, swaps);
    for (size_t i = 0; i < prefix->blocks; i++) {
        word->tiles[i] = exits[i] & cells[i] & entries[i];
        word->cells[i] |= word->tiles[i];
        word->starts[i] |= depth == 0 ? word->tiles[i] : 0;
    }
    if (!cellset_meets(word->tiles, word->tiles, prefix->blocks))
        return;
    prefix_cells_spread(prefix, word->before, word->tiles);
    cellset_add_common(exits_at(word, depth, swaps), word->before, prefix->open, prefix->blocks);
}

void word_cells_find(struct word_cells *word)
{
    const struct prefix_cells *prefix = word->prefix;
    const size_t set_bytes = prefix->blocks * sizeof(uint64_t);
    memset(word->cells, 0, set_bytes);
    memset(word->starts, 0, set_bytes);
    memset(word->exits, 0, (prefix->depth + 1) * prefix->layers * set_bytes);
    memcpy(exits_at(word, prefix->depth, prefix->layers - 1), prefix->open, set_bytes);
    for (size_t depth = prefix->depth; depth > 0; depth--) {
        const uint64_t *plain = prefix->levels[depth].last.on_board->cells;
        for (size_t swaps = 0; swaps < prefix->layers; swaps++) {
            const uint64_t *exits = exits_at(word, depth, swaps);
            pass_back(word, exits, prefix->wild, depth - 1, swaps);
            if (plain)
                pass_back(word, exits, plain, depth - 1, swaps);
            if (swaps)
                pass_back(word, exits, prefix->open, depth - 1, swaps - 1);
            for (size_t i = 0; i < prefix->pattern_count; i++) {
                const struct pattern *pattern = &prefix->patterns[i];
                if (prefix_cells_face_ends(prefix, pattern->face, depth))
                    pass_back(word, exits, pattern->cells, depth - pattern->face->length, swaps);
            }
        }
    }
}

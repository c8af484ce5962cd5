#include "daemon/tray/affinity.h"

enum { SAMPLED_NODES = 4096 };

void affinity_count_pairs(const struct dictionary *dictionary,
                          uint32_t counts[SYMBOL_COUNT][SYMBOL_COUNT])
{
    const size_t stride = dictionary->node_count / SAMPLED_NODES + 1;
    for (size_t i = 0; i < dictionary->node_count; i += stride) {
        const struct node node = dictionary->nodes[i];
        const struct node *child = &dictionary->nodes[node.first];
        for (uint32_t firsts = node.mask & NODE_CHILDREN; firsts; firsts &= firsts - 1, child++)
            for (uint32_t seconds = child->mask & NODE_CHILDREN; seconds; seconds &= seconds - 1)
                counts[__builtin_ctz(firsts)][__builtin_ctz(seconds)]++;
    }
}

bool affinity_init(struct affinity *affinity, const struct tray *tray)
{
    const struct dictionary *dictionary = tray->lexicon->base;
    const size_t tile_count = TILE_BUILT_IN + tray->board.tile_count;
    *affinity =
        (struct affinity){.symbols = workspace_allocate(tray->board.workspace, tile_count, 1)};
    if (!affinity->symbols)
        return false;
    for (size_t number = 0; number < tile_count; number++) {
        const struct tile *tile = board_tile(&tray->board, (uint16_t)number);
        const struct letter *letter =
            tile->face_count ? dictionary_letter(dictionary, tile->faces[0].letters[0]) : NULL;
        affinity->symbols[number] = letter ? letter->symbols[0] : SYMBOL_NONE;
    }
    uint32_t counts[SYMBOL_COUNT][SYMBOL_COUNT] = {0};
    affinity_count_pairs(dictionary, counts);
    for (size_t a = 0; a < SYMBOL_COUNT; a++)
        for (size_t b = 0; b < SYMBOL_COUNT; b++)
            affinity->pairs[a][b] = (uint16_t)rough_logarithm(1 + counts[a][b] + counts[b][a]);
    return true;
}

uint32_t affinity_at(const struct affinity *affinity, const struct tray *tray, size_t cell)
{
    const uint16_t *tiles = tray->board.cells;
    uint32_t neighbours[NEIGHBOURS_MAX];
    uint32_t around = 0;
    for (size_t i = board_neighbours(&tray->board, tray->rules, (uint32_t)cell, neighbours); i--;)
        around |= UINT32_C(1) << affinity->symbols[tiles[neighbours[i]]];
    uint32_t sum = 0;
    for (; around; around &= around - 1)
        sum += affinity->pairs[affinity->symbols[tiles[cell]]][__builtin_ctz(around)];
    return sum;
}

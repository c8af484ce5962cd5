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

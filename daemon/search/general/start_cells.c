#include "daemon/search/general/start_cells.h"

bool start_cells_init(struct start_cells *starts, const struct prefix_cells *prefix)
{
    struct workspace *workspace = prefix->workspace;
    const size_t set_bytes = prefix->blocks * sizeof(uint64_t);
    *starts = (struct start_cells){.prefix = prefix,
                                   .found = workspace_allocate(workspace, 1, set_bytes),
                                   .open = workspace_allocate(workspace, 1, set_bytes),
                                   .narrowed = *prefix};
    starts->narrowed.sets =
        workspace_allocate(workspace, (prefix->depth_max + 1) * prefix->layers * 2, set_bytes);
    return starts->found && starts->open && starts->narrowed.sets;
}

void start_cells_reset(struct start_cells *starts)
{
    const struct prefix_cells *prefix = starts->prefix;
    memset(starts->found, 0, prefix->blocks * sizeof(uint64_t));
    memset(starts->open, 0, prefix->blocks * sizeof(uint64_t));
    for (size_t depth = 1; depth <= size_min(prefix->depth, prefix->longest_face); depth++)
        cellset_add_common(starts->open, prefix_cells_ends(prefix, depth, prefix->layers - 1),
                           prefix->open, prefix->blocks);
    starts->narrowed.depth = prefix->depth;
    starts->is_narrowed = false;
    starts->has_changed = true;
    starts->questions = 0;
}

bool start_cells_may_lead_to(struct start_cells *starts, uint32_t after, size_t depth, size_t swaps,
                             const uint64_t *used)
{
    const struct prefix_cells *prefix = starts->prefix;
    size_t block = 0;
    while (block < prefix->blocks && !(starts->open[block] & ~used[block]))
        block++;
    if (block == prefix->blocks)
        return false;
    /* Narrowing waits until the search has spent about as long as that takes. */
    if (++starts->questions > prefix->depth * prefix->layers * prefix->blocks &&
        starts->has_changed) {
        prefix_cells_begin_on(&starts->narrowed, starts->open);
        starts->is_narrowed = true;
        starts->has_changed = false;
        starts->questions = 0;
    }
    return !starts->is_narrowed ||
           cellset_has(prefix_cells_entries(&starts->narrowed, depth, swaps), after);
}

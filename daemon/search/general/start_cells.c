#include "daemon/search/general/start_cells.h"

bool start_cells_init(struct start_cells *starts, const struct prefix_cells *prefix)
{
    struct workspace *workspace = prefix->workspace;
    const size_t set_bytes = prefix->blocks * sizeof(uint64_t);
    *starts = (struct start_cells){.prefix = prefix,
                                   .found = workspace_allocate(workspace, 1, set_bytes),
                                   .open = workspace_allocate(workspace, 1, set_bytes),
                                   .narrowed = *prefix,
                                   .wanted = workspace_allocate(workspace, 1, set_bytes)};
    starts->narrowed.sets =
        workspace_allocate(workspace, (prefix->depth_max + 1) * prefix->layers * 2, set_bytes);
    return starts->found && starts->open && starts->wanted && starts->narrowed.sets;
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
    starts->questions = 0;
}

bool start_cells_may_lead_to(struct start_cells *starts, uint32_t after, size_t depth, size_t swaps,
                             const uint64_t *used)
{
    const struct prefix_cells *prefix = starts->prefix;
    const uint64_t *firsts = prefix_cells_entries(&starts->narrowed, 0, 0);
    uint64_t any = 0;
    uint64_t gained = !starts->is_narrowed;
    uint64_t lost = 0;
    for (size_t i = 0; i < prefix->blocks; i++) {
        starts->wanted[i] = starts->open[i] & ~used[i];
        any |= starts->wanted[i];
        gained |= starts->is_narrowed ? starts->wanted[i] & ~firsts[i] : 0;
        lost |= starts->is_narrowed ? firsts[i] & ~starts->wanted[i] : 0;
    }
    if (!any)
        return false;
    /* Narrowing waits until the search has spent about as long as that takes. */
    if (++starts->questions > prefix->depth * prefix->layers && (gained || lost)) {
        prefix_cells_begin_on(&starts->narrowed, starts->wanted);
        starts->is_narrowed = true;
        starts->questions = gained = 0;
    }
    return gained || cellset_has(prefix_cells_entries(&starts->narrowed, depth, swaps), after);
}

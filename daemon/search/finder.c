#include "daemon/search/finder.h"

#include "common/text.h"

bool finder_init(struct finder *finder, const struct board *board, const struct rules *rules,
                 size_t longest, enum trace_goal goal)
{
    return scoring_init(&finder->scoring, board, board_traits(board), rules) &&
           lattice_init(&finder->lattice, board, &finder->scoring, longest) &&
           tracer_init(&finder->tracer, &finder->lattice, goal, NO_CELL);
}

bool finder_run(struct finder *finder, struct span key)
{
    struct lattice *lattice = &finder->lattice;
    finder->tracer.found = false;
    while (lattice->depth)
        lattice_pop(lattice);
    while (key.size) {
        if ((lattice->blocks > 64 || lattice->depth % 64 == 0) &&
            !workspace_has_time(lattice->workspace))
            return false;
        struct lattice_letter letter = lattice_letter(lattice, text_next(&key));
        if (!lattice_push(lattice, &letter))
            return true;
    }
    return tracer_run(&finder->tracer);
}

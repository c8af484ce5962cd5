/* Turns a path tree into a solution where the paths of a word differ: in score, in gems, in passing
 * a given cell, or in the tiles that they use. */
#pragma once

#include "daemon/search/small/kernel.h"

/* The tree must have kept its paths. */
bool best_paths_add(struct search *search, const struct slot_graph *graph, struct path_tree *tree);

/* Judges one path that a player dragged. It looks at no other cell of the board. */
#pragma once

#include "daemon/referee/referee.h"

struct trace {
    enum verdict verdict;
    struct span text;        /* the word that was judged; ? is a wildcard, and . a blocked cell */
    const struct word *word; /* if the verdict is ok or bonus; else NULL */
    struct path path;        /* how the cells spell that word. Only an ok scores. */
    bool is_prefix;          /* of a longer word */
    bool can_grow;           /* into one, on this board */
};

/* The path's cells are on the board, and there is at least one. `text` is the word that the player
 * means; if it has no data, the tiles are read in their best way, with no swap. The result lasts as
 * long as `text`, the contents of `forms` and the board's workspace. */
bool trace_judge(const struct query *query, const struct path *path, struct span text,
                 struct word_forms *forms, struct trace *trace);

#include "daemon/search/straight/line_walk.h"

enum { STEPS_BETWEEN_CHECKS = 4096 };
enum progress { PROGRESS_NONE, PROGRESS_REACHED, PROGRESS_SPENT /* with all below it */ };

/* The walk as it comes to a tile. The stack is explicit, since a given word can be very long. */
struct line_frame {
    uint32_t cell, node;
    uint32_t length; /* the letters so far */
    uint32_t choice; /* the next face to try, or for a wildcard the next letter */
    struct tile_score tiles;
};

bool line_walk_init(struct line_walk *walk)
{
    const size_t most_tiles = size_min(walk->longest, walk->board->cell_count) + 1;
    struct workspace *workspace = walk->board->workspace;
    walk->ray_count = rays_list(walk->board, walk->scoring->rules, walk->rays);
    walk->frames = workspace_allocate(workspace, most_tiles, sizeof *walk->frames);
    walk->moves = workspace_allocate(workspace, most_tiles, sizeof *walk->moves);
    return walk->frames && walk->moves;
}

/* Returns NULL when the tile has no choice left. A wildcard's face is made in `wild`. */
static const struct face *next_face(const struct line_walk *walk, struct line_frame *frame,
                                    const struct tile *tile, struct face *wild)
{
    const size_t choice = frame->choice++;
    if (!(tile->traits & TRAIT_WILD))
        return choice < tile->face_count ? &tile->faces[choice] : NULL;
    if (choice == (walk->dictionary ? walk->dictionary->letter_count : 1))
        return NULL;
    wild->letters[0] = walk->dictionary ? walk->dictionary->alphabet[choice].code_point
                                        : walk->letters[frame->length];
    return wild;
}

/* Moves `node` past the face. Returns false if no word goes on with it. */
static bool spell(const struct line_walk *walk, const struct face *face, size_t at, uint32_t *node)
{
    if (!walk->dictionary)
        return face_spells(face, walk->letters, walk->longest, at);
    if (at + face->length > walk->longest || (face->only_first && at))
        return false;
    for (size_t i = 0; i < face->length; i++) {
        const struct letter *letter = dictionary_letter(walk->dictionary, face->letters[i]);
        if (!letter || !dictionary_step(walk->dictionary, letter, node))
            return false;
    }
    return !walk->progress || walk->progress[*node] != PROGRESS_SPENT;
}

/* For a node that has been reached on the first ray, or after a second tile, so that any word of
 * its own has been taken. */
static void note_progress(struct line_walk *walk, uint32_t number)
{
    const struct node node = walk->dictionary->nodes[number];
    const uint8_t *children = walk->progress + node.first;
    size_t left = mask_count(node.mask & NODE_CHILDREN);
    while (left && children[left - 1] == PROGRESS_SPENT)
        left--;
    walk->progress[number] = left ? PROGRESS_REACHED : PROGRESS_SPENT;
}

static bool take_if_word(struct line_walk *walk, const struct line_frame *after, size_t count)
{
    const bool is_word = walk->dictionary ? walk->dictionary->nodes[after->node].mask & NODE_IS_WORD
                                          : after->length == walk->longest;
    if (!is_word)
        return true;
    const uint64_t score = scoring_word(walk->scoring->rules, after->length, after->tiles.sum,
                                        after->tiles.multiplier);
    const struct path path = {walk->moves, (uint32_t)count, after->tiles.gems, score};
    return walk->take(walk, after->node, after->length, &path);
}

bool line_walk_run(struct line_walk *walk, uint32_t start, size_t ray)
{
    const struct board *board = walk->board;
    struct face wild = {.length = 1};
    walk->ray = ray;
    walk->frames[0] = (struct line_frame){.cell = start, .tiles = NO_TILES};
    for (size_t count = 1; count;) {
        struct line_frame *frame = &walk->frames[count - 1];
        const struct tile *tile = board_tile_at(board, frame->cell);
        const struct face *face = next_face(walk, frame, tile, &wild);
        if (++walk->steps % STEPS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return false;
        if (!face) {
            if (walk->progress && walk->progress[frame->node] == PROGRESS_REACHED)
                note_progress(walk, frame->node);
            count--;
            continue;
        }
        struct line_frame next = {NO_CELL, frame->node, frame->length + face->length, 0,
                                  frame->tiles};
        if (!spell(walk, face, frame->length, &next.node))
            continue;
        walk->moves[count - 1] = (struct move){frame->cell, face == &wild ? wild.letters[0] : 0};
        if (!walk->scoring->by_length_alone)
            tile_score_add(&next.tiles, tile, scoring_face(walk->scoring, tile, face));
        if (count > 1 || ray == 0) {
            if (!take_if_word(walk, &next, count))
                return false;
            if (walk->progress)
                note_progress(walk, next.node);
        }
        next.cell = ray_next(board, walk->scoring->rules->wrap, walk->rays[ray], frame->cell);
        if (!face->only_last && next.length < walk->longest && next.cell != NO_CELL &&
            next.cell != start)
            walk->frames[count++] = next;
    }
    return true;
}

#include "daemon/referee/trace.h"

#include "daemon/board/rays.h"
#include "daemon/referee/onward.h"
#include "daemon/referee/path_word.h"
#include "daemon/referee/spelling.h"
#include "daemon/search/general/cellset.h"

static bool follows(const struct query *query, uint32_t from, uint32_t to)
{
    uint32_t neighbours[NEIGHBOURS_MAX];
    for (size_t i = board_neighbours(query->board, query->rules, from, neighbours); i-- > 0;)
        if (neighbours[i] == to)
            return true;
    return false;
}

static bool is_straight(const struct query *query, const struct path *path)
{
    struct ray rays[NUMBER_OF_DIRECTIONS];
    for (size_t i = rays_list(query->board, query->rules, rays); i-- > 0;) {
        size_t at = 1;
        while (at < path->count &&
               path->moves[at].cell ==
                   ray_next(query->board, query->rules->wrap, rays[i], path->moves[at - 1].cell))
            at++;
        if (at == path->count)
            return true;
    }
    return false;
}

/* The first face that may stand on the path's move `at`, or NULL. */
static const struct face *suitable_face(const struct tile *tile, const struct path *path, size_t at)
{
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        if (face_may_stand(face, at == 0, at + 1 == path->count))
            return face;
    return NULL;
}

/* A tile that can only start or end a word needs a swap to stand anywhere else. */
static bool check_moves(const struct query *query, const struct path *path, size_t swaps,
                        bool *is_legal)
{
    const struct board *board = query->board;
    uint64_t *used =
        workspace_allocate_zeroed(board->workspace, board->cell_count / 64 + 1, sizeof *used);
    size_t misplaced = 0;
    *is_legal = !query->rules->directions || is_straight(query, path);
    for (size_t at = 0; used && *is_legal && at < path->count; at++) {
        const uint32_t cell = path->moves[at].cell;
        const struct tile *tile = board_tile_at(board, cell);
        misplaced += tile->traits & TRAIT_AFFIX && !suitable_face(tile, path, at);
        *is_legal = !tile_is_blocked(tile) && !cellset_has(used, cell) && misplaced <= swaps &&
                    (at == 0 || follows(query, path->moves[at - 1].cell, cell));
        if (query->rules->reuse == REUSE_NEVER)
            cellset_add(used, cell);
        if ((at + 1) % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return false;
    }
    return used;
}

/* Sets both forms to what the tiles show, which is folded already. */
static bool read_tiles(const struct board *board, const struct path *path, struct word_forms *forms)
{
    enum { TILE_BYTES_MAX = 4 * FACE_LETTERS_MAX };
    if (path->count > WORD_LETTERS_MAX &&
        !workspace_charge(board->workspace, (size_t)path->count * 2 * TILE_BYTES_MAX))
        return false;
    forms->key.size = forms->spelling.size = 0;
    for (size_t at = 0; at < path->count; at++) {
        const struct tile *tile = board_tile_at(board, path->moves[at].cell);
        const struct face *face = suitable_face(tile, path, at);
        face = face ? face : tile->faces;
        if (tile->face_count == 0)
            buffer_add_byte(&forms->key, tile->traits & TRAIT_WILD ? '?' : '.');
        for (size_t i = 0; i < face->length; i++)
            buffer_add_letter(&forms->key, face->letters[i]);
    }
    buffer_add_span(&forms->spelling, buffer_span(&forms->key));
    return true;
}

static bool judge_word(const struct query *query, const struct scoring *scoring,
                       const struct path *path, const struct word_forms *forms, size_t swaps,
                       struct trace *trace)
{
    trace->verdict = referee_rule_on_word(query, forms, &trace->word);
    if (!trace->word)
        return true;
    if (!spelling_find(query->board, scoring, path, buffer_span(&forms->key), swaps, &trace->path))
        return false;
    if (!trace->path.moves) {
        trace->verdict = VERDICT_NOT_ON_BOARD;
        trace->word = NULL;
    }
    if (trace->verdict != VERDICT_OK)
        trace->path.score = 0;
    return trace->path.score <= SCORE_MAX || workspace_halt(query->board->workspace, HALT_SCORE);
}

bool trace_judge(const struct query *query, const struct path *path, struct span text,
                 struct word_forms *forms, struct trace *trace)
{
    const struct board *board = query->board;
    const bool is_named = text.data;
    const size_t swaps = is_named ? query->rules->swaps : 0;
    struct scoring scoring;
    struct path_word best = {0};
    bool is_legal = false;
    if (!check_moves(query, path, swaps, &is_legal) ||
        !scoring_init(&scoring, board, 0, query->rules) ||
        (is_legal && !is_named && !path_word_choose(query, &scoring, path, &best)))
        return false;

    text = best.word ? word_spelling(best.word) : text;
    if (!text.data && !read_tiles(board, path, forms))
        return false;
    const bool is_spelt = !text.data || letters_normalize(board->folding, text, forms) == FLAW_NONE;
    *trace = (struct trace){.verdict = is_legal ? VERDICT_NOT_A_WORD : VERDICT_BAD_PATH,
                            .text = is_spelt ? buffer_span(&forms->spelling) : text};
    if (!is_legal || !is_spelt)
        return true;
    trace->is_prefix =
        is_named ? lexicon_has_longer(query->lexicon, buffer_span(&forms->key)) : best.is_prefix;
    const struct span key = is_named ? buffer_span(&forms->key) : (struct span){0};
    return (!trace->is_prefix || onward_find(query, path, key, &trace->can_grow)) &&
           judge_word(query, &scoring, path, forms, swaps, trace);
}

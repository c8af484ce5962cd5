/* Sorts a board's cells into the sets that prefix_cells.c works with. */
#include "daemon/search/general/prefix_cells.h"

uint64_t *prefix_cells_new_set(const struct prefix_cells *prefix)
{
    return workspace_allocate_zeroed(prefix->workspace, prefix->blocks, sizeof(uint64_t));
}

static struct board_letter *find_letter(const struct prefix_cells *prefix, uint32_t letter)
{
    for (size_t i = 0; i < prefix->letter_count; i++)
        if (prefix->letters[i].letter == letter)
            return &prefix->letters[i];
    return NULL;
}

struct prefix_letter prefix_cells_letter(struct prefix_cells *prefix, uint32_t letter)
{
    struct board_letter *on_board = find_letter(prefix, letter);
    return (struct prefix_letter){letter, scoring_letter(prefix->scoring, letter),
                                  on_board ? on_board : &prefix->absent};
}

static struct board_letter *add_letter(struct prefix_cells *prefix, uint32_t letter)
{
    struct board_letter *known = find_letter(prefix, letter);
    if (known)
        return known;
    prefix->letters = workspace_extend(prefix->workspace, prefix->letters, prefix->letter_count,
                                       &prefix->letter_capacity, sizeof *prefix->letters);
    if (!prefix->letters)
        return NULL;
    prefix->letters[prefix->letter_count] = (struct board_letter){.letter = letter};
    return &prefix->letters[prefix->letter_count++];
}

/* Counts the letters of a face that `count` cells show, and returns the set for those cells. */
static uint64_t *add_face(struct prefix_cells *prefix, const struct face *face, size_t count)
{
    struct board_letter *letter = NULL;
    for (size_t i = 0; i < face->length; i++) {
        letter = add_letter(prefix, face->letters[i]);
        if (!letter)
            return NULL;
        letter->spare += (int64_t)count;
    }
    if (face->length == 1 && !face->only_first && !face->only_last)
        return letter->cells ? letter->cells : (letter->cells = prefix_cells_new_set(prefix));
    prefix->patterns = workspace_extend(prefix->workspace, prefix->patterns, prefix->pattern_count,
                                        &prefix->pattern_capacity, sizeof *prefix->patterns);
    if (!prefix->patterns)
        return NULL;
    prefix->patterns[prefix->pattern_count] = (struct pattern){face, prefix_cells_new_set(prefix)};
    return prefix->patterns[prefix->pattern_count++].cells;
}

/* How many cells hold a tile, and the set of each of its faces. */
struct tile_use {
    size_t count;
    uint64_t *sets[TILE_FACES_MAX];
};

static bool add_tile(struct prefix_cells *prefix, const struct tile *tile, struct tile_use *use)
{
    size_t longest = !tile_is_blocked(tile);
    for (size_t i = 0; i < tile->face_count; i++) {
        use->sets[i] = add_face(prefix, &tile->faces[i], use->count);
        if (!use->sets[i])
            return false;
        longest = size_max(longest, tile->faces[i].length);
    }
    prefix->capacity += longest * use->count;
    prefix->longest_face = size_max(prefix->longest_face, longest);
    prefix->wild_count += tile->traits & TRAIT_WILD ? use->count : 0;
    return true;
}

static void add_cell(struct prefix_cells *prefix, size_t cell, const struct tile_use *use)
{
    const struct tile *tile = board_tile_at(prefix->board, cell);
    if (tile_is_blocked(tile))
        return;
    cellset_add(prefix->open, cell);
    for (size_t i = 0; i < tile->face_count; i++)
        cellset_add(use->sets[i], cell);
    if (tile->traits & TRAIT_WILD)
        cellset_add(prefix->wild, cell);
    if (tile->traits & ~TRAIT_WILD)
        cellset_add(prefix->special, cell);
    prefix->all_multipliers = score_multiply(prefix->all_multipliers, tile->word_multiplier);
    if (tile->traits & TRAIT_GEM)
        prefix->all_gems = prefix->rules->reuse == REUSE_NEVER ? prefix->all_gems + 1 : UINT32_MAX;
}

static bool add_cells(struct prefix_cells *prefix)
{
    const struct board *board = prefix->board;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    struct tile_use *uses = workspace_allocate_zeroed(prefix->workspace, tile_count, sizeof *uses);
    if (!uses)
        return false;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        uses[board->cells[cell]].count++;
    for (size_t number = 0; number < tile_count; number++) {
        if (uses[number].count && !add_tile(prefix, board_tile(board, number), &uses[number]))
            return false;
        if (number % 256 == 255 && !workspace_has_time(prefix->workspace))
            return false;
    }
    for (size_t cell = 0; cell < board->cell_count; cell++)
        add_cell(prefix, cell, &uses[board->cells[cell]]);
    return true;
}

static void mark_columns(struct prefix_cells *prefix)
{
    const struct board *board = prefix->board;
    for (size_t cell = 0; cell < board->cell_count; cell += board->columns) {
        cellset_add(prefix->first_column, cell);
        cellset_add(prefix->last_column, cell + board->columns - 1);
    }
    for (size_t i = 0; i < prefix->blocks; i++) {
        prefix->not_first_column[i] = ~prefix->first_column[i];
        prefix->not_last_column[i] = ~prefix->last_column[i];
    }
}

bool prefix_cells_make_table(struct prefix_cells *prefix)
{
    if (prefix->blocks > 1 || prefix->neighbours)
        return true;
    struct neighbour_table *table = workspace_allocate(prefix->workspace, 1, sizeof *table);
    uint64_t neighbours[64];
    if (!table)
        return false;
    for (size_t cell = 0; cell < prefix->board->cell_count; cell++)
        prefix_cells_spread(prefix, &neighbours[cell], &(uint64_t){UINT64_C(1) << cell});
    neighbour_table_init(table, neighbours, prefix->board->cell_count);
    prefix->neighbours = table;
    return true;
}

bool prefix_cells_init(struct prefix_cells *prefix, const struct board *board,
                       const struct scoring *scoring, size_t depth_max)
{
    const struct rules *rules = scoring->rules;
    *prefix =
        (struct prefix_cells){.board = board,
                              .rules = rules,
                              .scoring = scoring,
                              .workspace = board->workspace,
                              .blocks = (board->cell_count + 63) / 64,
                              .layers = rules->swaps + 1,
                              .all_multipliers = rules->reuse == REUSE_NEVER ? 1 : UINT64_MAX};
    uint64_t **sets[] = {&prefix->open,
                         &prefix->wild,
                         &prefix->special,
                         &prefix->first_column,
                         &prefix->last_column,
                         &prefix->not_first_column,
                         &prefix->not_last_column,
                         &prefix->band};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        *sets[i] = prefix_cells_new_set(prefix);
        if (!*sets[i])
            return false;
    }
    if (!add_cells(prefix))
        return false;
    mark_columns(prefix);

    if (rules->reuse == REUSE_NEVER)
        depth_max = size_min(depth_max, prefix->capacity);
    prefix->depth_max = depth_max;
    prefix->word = workspace_allocate(board->workspace, depth_max + 1, sizeof *prefix->word);
    prefix->levels = workspace_allocate(board->workspace, depth_max + 1, sizeof *prefix->levels);
    prefix->sets = workspace_allocate(board->workspace, (depth_max + 1) * prefix->layers * 2,
                                      prefix->blocks * sizeof *prefix->sets);
    if (!prefix->word || !prefix->levels || !prefix->sets)
        return false;
    prefix->levels[0] = (struct level){0};
    for (size_t swaps = 0; swaps < prefix->layers; swaps++) {
        prefix->levels[0].bounds[swaps].multiplier = 1;
        memcpy(prefix_cells_entries(prefix, 0, swaps), prefix->open,
               prefix->blocks * sizeof(uint64_t));
    }
    return true;
}

/* Sorts a board's cells into the sets that a lattice works with. */
#include "daemon/search/lattice.h"

static uint64_t *new_set(const struct lattice *lattice)
{
    return workspace_allocate_zeroed(lattice->workspace, lattice->blocks, sizeof(uint64_t));
}

static struct board_letter *find_letter(const struct lattice *lattice, uint32_t letter)
{
    for (size_t i = 0; i < lattice->letter_count; i++)
        if (lattice->letters[i].letter == letter)
            return &lattice->letters[i];
    return NULL;
}

struct lattice_letter lattice_letter(struct lattice *lattice, uint32_t letter)
{
    struct board_letter *on_board = find_letter(lattice, letter);
    return (struct lattice_letter){letter, scoring_letter(lattice->scoring, letter),
                                   on_board ? on_board : &lattice->absent};
}

static struct board_letter *add_letter(struct lattice *lattice, uint32_t letter)
{
    struct board_letter *known = find_letter(lattice, letter);
    if (known)
        return known;
    lattice->letters = workspace_extend(lattice->workspace, lattice->letters, lattice->letter_count,
                                        &lattice->letter_capacity, sizeof *lattice->letters);
    if (!lattice->letters)
        return NULL;
    lattice->letters[lattice->letter_count] = (struct board_letter){.letter = letter};
    return &lattice->letters[lattice->letter_count++];
}

/* Counts the letters of a face that `count` cells show, and returns the set for those cells. */
static uint64_t *add_face(struct lattice *lattice, const struct face *face, size_t count)
{
    struct board_letter *letter = NULL;
    for (size_t i = 0; i < face->length; i++) {
        letter = add_letter(lattice, face->letters[i]);
        if (!letter)
            return NULL;
        letter->spare += (int64_t)count;
    }
    if (face->length == 1 && !face->only_first && !face->only_last)
        return letter->cells ? letter->cells : (letter->cells = new_set(lattice));
    lattice->patterns =
        workspace_extend(lattice->workspace, lattice->patterns, lattice->pattern_count,
                         &lattice->pattern_capacity, sizeof *lattice->patterns);
    if (!lattice->patterns)
        return NULL;
    lattice->patterns[lattice->pattern_count] = (struct pattern){face, new_set(lattice)};
    return lattice->patterns[lattice->pattern_count++].cells;
}

/* How many cells hold a tile, and the set of each of its faces. */
struct tile_use {
    size_t count;
    uint64_t *sets[TILE_FACES_MAX];
};

static bool add_tile(struct lattice *lattice, const struct tile *tile, struct tile_use *use)
{
    size_t longest = !tile_is_blocked(tile);
    for (size_t i = 0; i < tile->face_count; i++) {
        use->sets[i] = add_face(lattice, &tile->faces[i], use->count);
        if (!use->sets[i])
            return false;
        longest = size_max(longest, tile->faces[i].length);
    }
    lattice->capacity += longest * use->count;
    lattice->longest_face = size_max(lattice->longest_face, longest);
    lattice->wild_count += tile->traits & TRAIT_WILD ? use->count : 0;
    return true;
}

static void add_cell(struct lattice *lattice, size_t cell, const struct tile_use *use)
{
    const struct tile *tile = board_tile_at(lattice->board, cell);
    if (tile_is_blocked(tile))
        return;
    cellset_add(lattice->open, cell);
    for (size_t i = 0; i < tile->face_count; i++)
        cellset_add(use->sets[i], cell);
    if (tile->traits & TRAIT_WILD)
        cellset_add(lattice->wild, cell);
    if (tile->traits)
        cellset_add(lattice->special, cell);
    lattice->all_multipliers = score_multiply(lattice->all_multipliers, tile->word_multiplier);
}

static bool add_cells(struct lattice *lattice)
{
    const struct board *board = lattice->board;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    struct tile_use *uses = workspace_allocate_zeroed(lattice->workspace, tile_count, sizeof *uses);
    if (!uses)
        return false;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        uses[board->cells[cell]].count++;
    for (size_t number = 0; number < tile_count; number++) {
        if (uses[number].count && !add_tile(lattice, board_tile(board, number), &uses[number]))
            return false;
        if (number % 256 == 255 && !workspace_has_time(lattice->workspace))
            return false;
    }
    for (size_t cell = 0; cell < board->cell_count; cell++)
        add_cell(lattice, cell, &uses[board->cells[cell]]);
    return true;
}

static void mark_columns(struct lattice *lattice)
{
    const struct board *board = lattice->board;
    for (size_t cell = 0; cell < board->cell_count; cell += board->columns) {
        cellset_add(lattice->first_column, cell);
        cellset_add(lattice->last_column, cell + board->columns - 1);
    }
    for (size_t i = 0; i < lattice->blocks; i++) {
        lattice->not_first_column[i] = ~lattice->first_column[i];
        lattice->not_last_column[i] = ~lattice->last_column[i];
    }
}

bool lattice_init(struct lattice *lattice, const struct board *board, const struct scoring *scoring,
                  size_t depth_max)
{
    const struct rules *rules = scoring->rules;
    *lattice = (struct lattice){.board = board,
                                .rules = rules,
                                .scoring = scoring,
                                .workspace = board->workspace,
                                .blocks = (board->cell_count + 63) / 64,
                                .layers = rules->swaps + 1,
                                .all_multipliers = rules->reuse == REUSE_NEVER ? 1 : UINT64_MAX};
    uint64_t **sets[] = {&lattice->open,
                         &lattice->wild,
                         &lattice->special,
                         &lattice->first_column,
                         &lattice->last_column,
                         &lattice->not_first_column,
                         &lattice->not_last_column,
                         &lattice->band};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        *sets[i] = new_set(lattice);
        if (!*sets[i])
            return false;
    }
    if (!add_cells(lattice))
        return false;
    mark_columns(lattice);

    if (rules->reuse == REUSE_NEVER)
        depth_max = size_min(depth_max, lattice->capacity);
    lattice->depth_max = depth_max;
    lattice->levels = workspace_allocate(board->workspace, depth_max + 1, sizeof *lattice->levels);
    lattice->sets = workspace_allocate(board->workspace, (depth_max + 1) * lattice->layers * 2,
                                       lattice->blocks * sizeof *lattice->sets);
    if (!lattice->levels || !lattice->sets)
        return false;
    lattice->levels[0] = (struct level){0};
    for (size_t swaps = 0; swaps < lattice->layers; swaps++) {
        lattice->levels[0].bounds[swaps].multiplier = 1;
        memcpy(lattice_entries(lattice, 0, swaps), lattice->open,
               lattice->blocks * sizeof(uint64_t));
    }
    return true;
}

#include "daemon/fit/lay.h"

#include "daemon/fit/settle.h"
#include "daemon/fit/vet.h"

enum {
    BLANK_PRICE = 2,
    WEIGHT_PRICE = 4,
    STARTS = 12,           /* the cells from which a word is tried */
    LOOKS_FOR_A_START = 8, /* for one that has a letter of the word already */
    MOVES_FOR_A_PIECE = 4,
};

/* One piece of a laid word, in the list of those that use its cell. */
struct use {
    struct laid_word *word;
    struct use *next;
};

struct laid_word {
    struct puzzle_word *word;
    struct use *uses; /* for each piece */
    uint64_t weight;
};

struct laying {
    struct puzzle *puzzle;
    struct laid_word **waiting; /* the next is the last */
    size_t waiting_count;
    struct use **users; /* for each cell */
    uint64_t *loads;    /* for each cell, the weight of its users, and how often it was blamed */
    bool is_bare;       /* the board has no tile yet, so one path is as good as another */
    bool keeps_apart;   /* since words that touch have spelt one to avoid */

    /* The best path so far for the word in hand. */
    const struct split *split;
    uint32_t path[WORD_LETTERS_MAX];
    bool is_swapped[WORD_LETTERS_MAX];
};

static uint64_t count_used_neighbours(const struct laying *laying, uint32_t cell)
{
    struct neighbours room;
    const struct neighbours *around = puzzle_neighbours(laying->puzzle, cell, &room);
    uint64_t count = 0;
    for (size_t i = 0; i < around->count; i++)
        count += laying->users[around->cells[i]] != NULL;
    laying->puzzle->ticks += 2;
    return count;
}

static uint64_t price_cell(const struct walk *walk, uint32_t from, uint32_t cell, uint32_t piece)
{
    (void)from;
    const struct laying *laying = walk->context;
    const bool is_shown = puzzle_shows(walk->puzzle, walk->puzzle->cells[cell], piece);
    if (!is_shown && !puzzle_admits(walk->puzzle, cell, piece))
        return PRICE_BARRED;
    return (is_shown ? 0 : BLANK_PRICE + WEIGHT_PRICE * laying->loads[cell]) +
           (laying->keeps_apart ? count_used_neighbours(laying, cell) : 0);
}

static bool keep_path(struct walk *walk, uint64_t price)
{
    struct laying *laying = walk->context;
    if (!vet_path(walk, laying->waiting[laying->waiting_count - 1]->word))
        return false;
    laying->split = walk->split;
    memcpy(laying->path, walk->path, walk->split->length * sizeof *walk->path);
    memcpy(laying->is_swapped, walk->is_swapped, walk->split->length * sizeof *walk->is_swapped);
    walk->bound = price;
    return price == 0 || laying->is_bare;
}

/* Starts where a tile can be shared, if it comes upon one. */
static bool walk_from_anywhere(struct walk *walk)
{
    struct puzzle *puzzle = walk->puzzle;
    const size_t places = walk->must_span ? 1 : walk->split->length;
    const size_t first = puzzle_below(puzzle, places);
    uint32_t cell = NO_CELL;
    for (size_t look = puzzle_below(puzzle, LOOKS_FOR_A_START); look < LOOKS_FOR_A_START; look++) {
        cell = puzzle->open[puzzle_below(puzzle, puzzle->open_count)];
        puzzle->ticks += 1 + places / 2;
        for (size_t i = 0, place = first; i < places;
             i++, place = place + 1 < places ? place + 1 : 0)
            if (puzzle_shows(puzzle, puzzle->cells[cell], walk->split->pieces[place]))
                return walk_from(walk, cell, place);
    }
    return walk_from(walk, cell, first);
}

static bool find_path(struct laying *laying, const struct puzzle_word *word)
{
    struct puzzle *puzzle = laying->puzzle;
    struct walk walk = {puzzle,
                        .must_span = word->must_span,
                        .swaps = puzzle->swaps,
                        .price = price_cell,
                        .arrive = keep_path,
                        .context = laying,
                        .bound = PRICE_BARRED};
    laying->split = NULL;
    for (size_t i = 0; i < STARTS; i++) {
        walk.split = &word->splits[i % 2 ? puzzle_below(puzzle, word->split_count) : 0];
        walk.moves = MOVES_FOR_A_PIECE * walk.split->length;
        if (walk_from_anywhere(&walk))
            break;
    }
    return laying->split;
}

static void put_off(struct laying *laying, struct laid_word *word)
{
    const size_t last = laying->waiting_count++;
    const size_t place = last - puzzle_below(laying->puzzle, size_min(last + 1, 4));
    laying->waiting[last] = place < last ? laying->waiting[place] : word;
    laying->waiting[place] = word;
}

static void lift(struct laying *laying, struct laid_word *laid)
{
    struct puzzle *puzzle = laying->puzzle;
    struct puzzle_word *word = laid->word;
    for (size_t i = 0; i < word->laid->length; i++) {
        const uint32_t cell = word->path[i];
        if (!puzzle_is_free(puzzle, cell))
            continue;
        struct use **link = &laying->users[cell];
        for (; *link != &laid->uses[i]; puzzle->ticks++)
            link = &(*link)->next;
        *link = laid->uses[i].next;
        laying->loads[cell] -= laid->weight;
        vet_show_cell(puzzle, cell, laying->users[cell]);
    }
    word->laid = NULL;
    vet_note_word(puzzle, word);
    laid->weight++;
    put_off(laying, laid);
}

static void clear_cell(struct laying *laying, uint32_t cell)
{
    while (laying->users[cell])
        lift(laying, laying->users[cell]->word);
    laying->puzzle->cells[cell] = TILE_UNSET;
}

static void put_down(struct laying *laying, struct laid_word *laid)
{
    struct puzzle *puzzle = laying->puzzle;
    const struct split *split = laying->split;
    for (size_t i = 0; i < split->length; i++) {
        const uint32_t cell = laid->word->path[i] = laying->path[i];
        if (!puzzle_is_free(puzzle, cell))
            continue;
        if (!laying->is_swapped[i] &&
            !puzzle_shows(puzzle, puzzle->cells[cell], split->pieces[i])) {
            clear_cell(laying, cell);
            puzzle->cells[cell] = puzzle->pieces[split->pieces[i]].tile;
        }
        laid->uses[i] = (struct use){laid, laying->users[cell]};
        laying->users[cell] = &laid->uses[i];
        laying->loads[cell] += laid->weight;
        vet_show_cell(puzzle, cell, true);
    }
    laid->word->laid = split;
    laying->is_bare = false;
    vet_note_word(puzzle, laid->word);
}

/* Until now a tile has outlasted its users, so that those could find it again. */
static bool settle(struct laying *laying)
{
    struct puzzle *puzzle = laying->puzzle;
    struct clash clash;
    for (size_t i = 0; i < puzzle->open_count; i++)
        if (puzzle_is_free(puzzle, puzzle->open[i]) && !laying->users[puzzle->open[i]])
            puzzle->cells[puzzle->open[i]] = TILE_UNSET;
    puzzle->ticks += puzzle->open_count;
    if (settle_board(puzzle, &clash))
        return true;
    laying->keeps_apart = clash.word;
    if (clash.cell_count == 0) {
        const struct puzzle_word *word = &puzzle->words[puzzle_below(puzzle, puzzle->word_count)];
        clash.cells[0] = word->path[puzzle_below(puzzle, word->laid->length)];
        clash.cell_count = puzzle_is_free(puzzle, clash.cells[0]);
    }
    for (size_t i = 0; i < clash.cell_count; i++) {
        clear_cell(laying, clash.cells[i]);
        laying->loads[clash.cells[i]]++;
    }
    return false;
}

/* The word that must span the board goes first, and then the longest. */
static size_t rank(const struct puzzle_word *word)
{
    return word->must_span ? WORD_LETTERS_MAX + 1 : word->splits[0].length;
}

static bool prepare(struct laying *laying)
{
    struct puzzle *puzzle = laying->puzzle;
    struct workspace *workspace = puzzle->workspace;
    const size_t cell_count = puzzle->tray->board.cell_count;
    struct laid_word *words = workspace_allocate(workspace, puzzle->word_count, sizeof *words);
    laying->waiting = workspace_allocate(workspace, puzzle->word_count, sizeof(struct laid_word *));
    laying->users = workspace_allocate_zeroed(workspace, cell_count, sizeof(struct use *));
    laying->loads = workspace_allocate_zeroed(workspace, cell_count, sizeof *laying->loads);
    if (!words || !laying->waiting || !laying->users || !laying->loads)
        return false;
    size_t starts[WORD_LETTERS_MAX + 3] = {0}; /* for a counting sort by rank */
    for (size_t i = 0; i < puzzle->word_count; i++)
        starts[rank(&puzzle->words[i]) + 1]++;
    for (size_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < puzzle->word_count; i++) {
        struct puzzle_word *word = &puzzle->words[i];
        size_t longest = 0;
        for (size_t k = 0; k < word->split_count; k++)
            longest = size_max(longest, word->splits[k].length);
        words[i] =
            (struct laid_word){word, workspace_allocate(workspace, longest, sizeof(struct use)), 1};
        if (!words[i].uses)
            return false;
        laying->waiting[starts[rank(word)]++] = &words[i];
    }
    laying->waiting_count = puzzle->word_count;
    return true;
}

bool lay_words(struct puzzle *puzzle)
{
    struct laying laying = {.puzzle = puzzle,
                            .is_bare = puzzle->free_count == puzzle->open_count &&
                                       puzzle->tray->rules->reuse == REUSE_NEVER};
    if (!prepare(&laying))
        return false;
    vet_start(puzzle);
    while (puzzle_spend(puzzle, 1)) {
        if (laying.waiting_count == 0) {
            if (settle(&laying))
                return true;
        } else if (find_path(&laying, laying.waiting[laying.waiting_count - 1]->word)) {
            put_down(&laying, laying.waiting[--laying.waiting_count]);
        }
    }
    return false;
}

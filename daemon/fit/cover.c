#include "daemon/fit/cover.h"

#include "daemon/fit/settle.h"
#include "daemon/fit/vet.h"

#define NO_WORD UINT32_MAX
#define ANY_WORD (UINT32_MAX - 1)

enum {
    TRIES_BEFORE_LIFTING = 8,
    CLEAN_TRIES_BEFORE_LIFTING = 16,
    CLEAN_ROW_RANK = 3000,
    URGENCY_OF_A_PIECE = 16,
    MOVES_FOR_A_PIECE = 4,
    PATHS_IN_A_TRY = 4,
    SPLIT_CHANGES = 1000,
    RIVAL_MOVES_MAX = 20000,
    ROUNDS_WITHOUT_SELF_CROSSING = 8,
    ROUNDS_OF_PARTING = 4,
    PARTING_TRIES = 64,
    BLAMES_BEFORE_PARTING_AGAIN = 8,
};

struct covering {
    struct puzzle *puzzle;
    bool may_cross_itself;
    const struct split **splits; /* the one that each word is to have */
    uint32_t *waiting;           /* the words that are not on the board */
    size_t waiting_count;
    size_t *failures; /* for each word, how often it could not be laid on a clean board */
    struct owner {
        uint32_t word, place;
    } * owners;      /* for each cell */
    uint32_t *queue; /* for flooding an area */
    bool *is_seen;
    bool *is_sum; /* for each number of cells, whether some waiting words have so many */

    uint32_t word; /* the one in hand, which is not among those that wait */
    size_t paths_left;
    const struct puzzle_word *spanning; /* or NULL */
    size_t parting_tries; /* that are left; after them the spanning word may lie anywhere */
};

static bool is_empty(const struct covering *covering, uint32_t cell)
{
    return covering->owners[cell].word == NO_WORD;
}

/* Gives the other two corners of a diagonal move. */
static bool is_diagonal(const struct puzzle *puzzle, uint32_t from, uint32_t to,
                        uint32_t corners[2])
{
    const uint32_t columns = puzzle->tray->board.columns;
    const uint32_t shift = to % columns - from % columns;
    corners[0] = from + shift;
    corners[1] = to - shift;
    return shift && corners[0] != to;
}

/* The word whose path a move would cross, or NO_WORD. */
static uint32_t find_crossed(const struct covering *covering, uint32_t from, uint32_t to)
{
    uint32_t corners[2];
    if (!is_diagonal(covering->puzzle, from, to, corners))
        return NO_WORD;
    const struct owner a = covering->owners[corners[0]];
    const struct owner b = covering->owners[corners[1]];
    return a.word == b.word && (a.place + 1 == b.place || b.place + 1 == a.place) ? a.word
                                                                                  : NO_WORD;
}

static bool crosses_itself(const struct walk *walk, uint32_t from, uint32_t to)
{
    uint32_t corners[2];
    if (!is_diagonal(walk->puzzle, from, to, corners))
        return false;
    for (size_t i = walk->first + 1; i < walk->end; i++)
        if ((walk->path[i] == corners[0] && walk->path[i - 1] == corners[1]) ||
            (walk->path[i] == corners[1] && walk->path[i - 1] == corners[0]))
            return true;
    return false;
}

static size_t count_exits(const struct covering *covering, uint32_t cell)
{
    const struct neighbours *around = &covering->puzzle->neighbours[cell];
    size_t count = 0;
    for (size_t i = 0; i < around->count; i++)
        count += is_empty(covering, around->cells[i]);
    return count;
}

static bool must_part(const struct covering *covering)
{
    return covering->parting_tries && covering->puzzle->words[covering->word].must_span;
}

/* A path keeps to the walls, more or less, so as to leave no pockets. One that must part the board
 * does not. Few words suit a fixed tile, so one that does takes it. */
static uint64_t price_empty(const struct walk *walk, uint32_t from, uint32_t cell, uint32_t piece)
{
    const struct covering *covering = walk->context;
    if (!is_empty(covering, cell) || !puzzle_admits(walk->puzzle, cell, piece))
        return PRICE_BARRED;
    if (from != NO_CELL && (find_crossed(covering, from, cell) != NO_WORD ||
                            (!covering->may_cross_itself && crosses_itself(walk, from, cell))))
        return PRICE_BARRED;
    walk->puzzle->ticks += 3;
    if (!puzzle_is_free(walk->puzzle, cell))
        return 0;
    return 1 + (must_part(covering) ? 0 : count_exits(covering, cell)) +
           puzzle_below(walk->puzzle, 4);
}

static void write_word(struct covering *covering, uint32_t number, const uint32_t *path)
{
    struct puzzle *puzzle = covering->puzzle;
    struct puzzle_word *word = &puzzle->words[number];
    word->laid = covering->splits[number];
    for (uint32_t i = 0; i < word->laid->length; i++) {
        word->path[i] = path[i];
        covering->owners[path[i]] = (struct owner){number, i};
        if (puzzle_is_free(puzzle, path[i]))
            puzzle->cells[path[i]] = puzzle->pieces[word->laid->pieces[i]].tile;
        vet_show_cell(puzzle, path[i], true);
    }
    vet_note_word(puzzle, word);
}

static void erase_word(struct covering *covering, uint32_t number)
{
    struct puzzle *puzzle = covering->puzzle;
    struct puzzle_word *word = &puzzle->words[number];
    for (size_t i = 0; i < word->laid->length; i++) {
        covering->owners[word->path[i]].word = NO_WORD;
        puzzle->cells[word->path[i]] = puzzle->tray->fixed[word->path[i]];
        vet_show_cell(puzzle, word->path[i], true);
    }
    word->laid = NULL;
    vet_note_word(puzzle, word);
}

static void lift_word(struct covering *covering, uint32_t number)
{
    erase_word(covering, number);
    covering->waiting[covering->waiting_count++] = number;
}

static bool is_wall(uint32_t word, uint32_t wall)
{
    return wall == ANY_WORD ? word != NO_WORD : word == wall;
}

/* Lists in `queue` the cells that can be reached from one without touching or crossing the word
 * `wall`, and returns their number. */
static size_t flood(struct covering *covering, uint32_t start, uint32_t wall)
{
    size_t count = 0;
    covering->is_seen[covering->queue[count++] = start] = true;
    for (size_t at = 0; at < count; at++) {
        const uint32_t cell = covering->queue[at];
        const struct neighbours *around = &covering->puzzle->neighbours[cell];
        for (const uint32_t *next = around->cells; next < around->cells + around->count; next++)
            if (!covering->is_seen[*next] && !is_wall(covering->owners[*next].word, wall) &&
                !is_wall(find_crossed(covering, cell, *next), wall))
                covering->is_seen[covering->queue[count++] = *next] = true;
    }
    covering->puzzle->ticks += 3 * count;
    return count;
}

static void forget_floods(struct covering *covering)
{
    memset(covering->is_seen, 0, covering->puzzle->tray->board.cell_count * sizeof(bool));
}

static void list_sums(struct covering *covering)
{
    size_t total = 0;
    memset(covering->is_sum, 0, (covering->puzzle->open_count + 1) * sizeof(bool));
    covering->is_sum[0] = true;
    for (size_t i = 0; i < covering->waiting_count; i++) {
        const size_t length = covering->splits[covering->waiting[i]]->length;
        for (size_t sum = total + 1; sum--;)
            covering->is_sum[sum + length] |= covering->is_sum[sum];
        covering->puzzle->ticks += total / 16;
        total += length;
    }
}

static bool can_fill_around(struct covering *covering, const struct puzzle_word *word)
{
    for (size_t i = 0; word->laid && i < word->laid->length; i++) {
        const struct neighbours *around = &covering->puzzle->neighbours[word->path[i]];
        for (const uint32_t *next = around->cells; next < around->cells + around->count; next++)
            if (is_empty(covering, *next) && !covering->is_seen[*next] &&
                !covering->is_sum[flood(covering, *next, ANY_WORD)])
                return false;
    }
    return true;
}

/* Only the areas beside a new path have changed. But the word may also be one that the other side
 * of the spanning word needs. */
static bool leaves_room(struct covering *covering, const struct puzzle_word *word)
{
    forget_floods(covering);
    return can_fill_around(covering, word) &&
           (!covering->parting_tries || can_fill_around(covering, covering->spanning));
}

/* Whether some open cells cannot be reached from the others without crossing a laid word. */
static bool parts_board(struct covering *covering, uint32_t word)
{
    struct puzzle *puzzle = covering->puzzle;
    const uint32_t *start = puzzle->open;
    while (covering->owners[*start].word == word)
        start++;
    forget_floods(covering);
    return flood(covering, *start, word) + puzzle->words[word].laid->length < puzzle->open_count;
}

/* A search for a second set of cells that spells a laid word. */
struct rivalry {
    const struct covering *covering;
    uint32_t word;
};

static uint64_t price_shown(const struct walk *walk, uint32_t from, uint32_t cell, uint32_t piece)
{
    (void)from;
    return puzzle_shows(walk->puzzle, walk->puzzle->cells[cell], piece) ? 0 : PRICE_BARRED;
}

static bool is_rival(struct walk *walk, uint64_t price)
{
    (void)price;
    const struct rivalry *rivalry = walk->context;
    for (size_t i = 0; i < walk->split->length; i++)
        if (rivalry->covering->owners[walk->path[i]].word != rivalry->word)
            return true;
    return walk->split->length != walk->puzzle->words[rivalry->word].laid->length;
}

/* Whether a word has a rival through one of some cells, or might. */
static bool has_rival(const struct covering *covering, uint32_t number, const uint32_t *cells,
                      size_t count)
{
    struct puzzle *puzzle = covering->puzzle;
    const struct puzzle_word *word = &puzzle->words[number];
    struct rivalry rivalry = {covering, number};

    struct walk walk = {
        puzzle,     .price = price_shown,    .arrive = is_rival, .context = &rivalry,
        .bound = 1, .moves = RIVAL_MOVES_MAX};
    for (walk.split = word->splits; walk.split < word->splits + word->split_count; walk.split++) {
        const size_t places = cells == puzzle->open ? 1 : walk.split->length;
        puzzle->ticks += 2 + count * places / 4;
        for (size_t i = 0; i < count; i++)
            for (size_t place = 0; place < places; place++)
                if (puzzle_shows(puzzle, puzzle->cells[cells[i]], walk.split->pieces[place]) &&
                    (walk_from(&walk, cells[i], place) || walk.is_cut_off))
                    return true;
    }
    return false;
}

/* More tiles can only add rivals, so it is enough to look for those that each new path makes. */
static bool keeps_words_unique(const struct covering *covering)
{
    const struct puzzle *puzzle = covering->puzzle;
    const struct puzzle_word *word = &puzzle->words[covering->word];
    if (has_rival(covering, covering->word, puzzle->open, puzzle->open_count))
        return false;
    for (uint32_t other = 0; other < puzzle->word_count; other++)
        if (other != covering->word && puzzle->words[other].laid &&
            has_rival(covering, other, word->path, word->laid->length))
            return false;
    return true;
}

static bool try_path(struct walk *walk, uint64_t price)
{
    (void)price;
    struct covering *covering = walk->context;
    if (!vet_path(walk, &walk->puzzle->words[covering->word]))
        return false;
    write_word(covering, covering->word, walk->path);
    if (leaves_room(covering, &walk->puzzle->words[covering->word]) &&
        (!must_part(covering) || parts_board(covering, covering->word)) &&
        keeps_words_unique(covering))
        return true;
    erase_word(covering, covering->word);
    return --covering->paths_left == 0;
}

/* The empty cell with the fewest ways out, or a fixed one. A clean board is filled row by row,
 * since a gap with letters on every side can seldom be filled without an offence. */
static uint32_t find_corner(const struct covering *covering)
{
    struct puzzle *puzzle = covering->puzzle;
    uint32_t corner = NO_CELL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < puzzle->open_count; i++) {
        const uint32_t cell = puzzle->open[i];
        if (!is_empty(covering, cell))
            continue;
        const size_t exits = puzzle_is_free(puzzle, cell) ? count_exits(covering, cell) : 0;
        const size_t row = puzzle->censor ? cell / puzzle->tray->board.columns : 0;
        const size_t rank = row * CLEAN_ROW_RANK + exits * 256 + puzzle_below(puzzle, 384);
        corner = rank < least ? cell : corner;
        least = size_min(rank, least);
        puzzle->ticks += 2;
    }
    puzzle->ticks += puzzle->open_count / 8;
    return corner;
}

static size_t urgency_of(const struct covering *covering, uint32_t word)
{
    return URGENCY_OF_A_PIECE * covering->splits[word]->length + covering->failures[word];
}

/* The word that must span the board goes first. Of two others the longer or more troublesome does,
 * since the rest fill the last gaps more easily. */
static size_t pick_word(const struct covering *covering)
{
    const struct puzzle *puzzle = covering->puzzle;
    for (size_t i = 0; puzzle->order->span && i < covering->waiting_count; i++)
        if (puzzle->words[covering->waiting[i]].must_span)
            return i;
    const size_t a = puzzle_below(puzzle, covering->waiting_count);
    const size_t b = puzzle_below(puzzle, covering->waiting_count);
    return urgency_of(covering, covering->waiting[a]) > urgency_of(covering, covering->waiting[b])
               ? a
               : b;
}

/* Mostly an end of the word goes in the corner. */
static size_t pick_place(const struct walk *walk, uint32_t cell)
{
    const struct puzzle *puzzle = walk->puzzle;
    const size_t length = walk->split->length;
    size_t place = puzzle_below(puzzle, 4) && puzzle_is_free(puzzle, cell)
                       ? puzzle_below(puzzle, 2) * (length - 1)
                       : puzzle_below(puzzle, length);
    for (size_t i = 0; i < length && !puzzle_admits(puzzle, cell, walk->split->pieces[place]); i++)
        place = (place + 1) % length;
    return place;
}

static bool try_word(struct covering *covering, uint32_t corner)
{
    struct puzzle *puzzle = covering->puzzle;
    const size_t picked = pick_word(covering);
    covering->word = covering->waiting[picked];
    covering->waiting[picked] = covering->waiting[--covering->waiting_count];
    list_sums(covering);
    const struct puzzle_word *word = &puzzle->words[covering->word];
    struct walk walk = {puzzle,
                        covering->splits[covering->word],
                        word->must_span,
                        .price = price_empty,
                        .arrive = try_path,
                        .context = covering,
                        .bound = PRICE_BARRED};
    walk.moves = MOVES_FOR_A_PIECE * walk.split->length;
    covering->paths_left = PATHS_IN_A_TRY;
    if (word->must_span)
        walk_from(&walk, puzzle->open[puzzle_below(puzzle, puzzle->open_count)], 0);
    else
        walk_from(&walk, corner, pick_place(&walk, corner));
    covering->parting_tries -= must_part(covering);
    if (word->laid)
        return true;
    covering->waiting[covering->waiting_count++] = covering->word;
    covering->failures[covering->word] += puzzle->censor != NULL;
    return false;
}

static void lift_all(struct covering *covering)
{
    for (uint32_t word = 0; word < covering->puzzle->word_count; word++)
        if (covering->puzzle->words[word].laid)
            lift_word(covering, word);
}

/* Lifts a word that borders on the corner's area, or now and then any word, which may be what gives
 * the waiting ones their rivals. A word that parts the board can hardly move between the others, so
 * it is seldom lifted, and then with them all. */
static void make_room(struct covering *covering, uint32_t corner)
{
    struct puzzle *puzzle = covering->puzzle;
    uint32_t picked = (uint32_t)puzzle_below(puzzle, puzzle->word_count);
    forget_floods(covering);
    const size_t count =
        puzzle_below(puzzle, puzzle->censor ? 128 : 8) ? flood(covering, corner, ANY_WORD) : 0;
    for (size_t i = 0, borders = 0; i < count; i++) {
        const struct neighbours *around = &puzzle->neighbours[covering->queue[i]];
        for (const uint32_t *next = around->cells; next < around->cells + around->count; next++)
            if (!is_empty(covering, *next) && puzzle_below(puzzle, ++borders) == 0)
                picked = covering->owners[*next].word;
    }
    if (!puzzle->words[picked].laid)
        return;
    if (!covering->parting_tries || !puzzle->words[picked].must_span)
        lift_word(covering, picked);
    else if (puzzle_below(puzzle, BLAMES_BEFORE_PARTING_AGAIN) == 0)
        lift_all(covering);
}

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

/* Changes splits, as from (qu)iz to (q)uiz, until they have as many pieces as there are cells. */
static bool choose_splits(struct covering *covering)
{
    struct puzzle *puzzle = covering->puzzle;
    size_t total = 0;
    for (size_t i = 0; i < puzzle->word_count; i++) {
        const struct puzzle_word *word = &puzzle->words[i];
        const bool has_fixed_tiles = puzzle->free_count < puzzle->open_count;
        covering->splits[i] =
            &word->splits[has_fixed_tiles ? puzzle_below(puzzle, word->split_count) : 0];
        total += covering->splits[i]->length;
    }
    for (size_t tries = 0; total != puzzle->open_count &&
                           tries < SPLIT_CHANGES * puzzle->word_count && puzzle_spend(puzzle, 2);
         tries++) {
        const size_t i = puzzle_below(puzzle, puzzle->word_count);
        const struct split *other =
            &puzzle->words[i].splits[puzzle_below(puzzle, puzzle->words[i].split_count)];
        const size_t changed = total - covering->splits[i]->length + other->length;
        if (distance(changed, puzzle->open_count) <= distance(total, puzzle->open_count)) {
            covering->splits[i] = other;
            total = changed;
        }
    }
    return total == puzzle->open_count;
}

static bool prepare(struct covering *covering)
{
    const struct puzzle *puzzle = covering->puzzle;
    struct workspace *workspace = puzzle->workspace;
    const size_t cell_count = puzzle->tray->board.cell_count;
    covering->splits = workspace_allocate(workspace, puzzle->word_count, sizeof(struct split *));
    covering->waiting = workspace_allocate(workspace, puzzle->word_count, sizeof(uint32_t));
    covering->failures = workspace_allocate_zeroed(workspace, puzzle->word_count, sizeof(size_t));
    covering->owners = workspace_allocate(workspace, cell_count, sizeof *covering->owners);
    covering->queue = workspace_allocate(workspace, cell_count, sizeof(uint32_t));
    covering->is_seen = workspace_allocate(workspace, cell_count, sizeof(bool));
    covering->is_sum = workspace_allocate(workspace, cell_count + 1, sizeof(bool));
    if (!covering->splits || !covering->waiting || !covering->failures || !covering->owners ||
        !covering->queue || !covering->is_seen || !covering->is_sum)
        return false;
    for (size_t cell = 0; cell < cell_count; cell++)
        covering->owners[cell] = (struct owner){NO_WORD, 0};
    for (uint32_t i = 0; i < puzzle->word_count; i++) {
        covering->waiting[covering->waiting_count++] = i;
        if (puzzle->words[i].must_span)
            covering->spanning = &puzzle->words[i];
    }
    return choose_splits(covering);
}

bool cover_board(struct puzzle *puzzle, size_t round)
{
    struct covering covering = {puzzle, round >= ROUNDS_WITHOUT_SELF_CROSSING, .word = NO_WORD};
    /* Each side of the spanning word needs a word. A board that wraps has only one side. */
    if (round < ROUNDS_OF_PARTING && puzzle->order->span && puzzle->word_count >= 3 &&
        !puzzle->tray->rules->wrap)
        covering.parting_tries = PARTING_TRIES;
    assert(puzzle->neighbours && puzzle->tray->rules->reuse == REUSE_NEVER);
    if (!prepare(&covering))
        return false;
    /* A word takes far more tries to lay on a clean board, so fewer are lifted there. */
    const size_t patience = puzzle->censor ? CLEAN_TRIES_BEFORE_LIFTING : TRIES_BEFORE_LIFTING;
    vet_start(puzzle);
    for (size_t failures = 0; puzzle_spend(puzzle, 20);) {
        struct clash clash;
        if (covering.waiting_count == 0) {
            if (settle_board(puzzle, &clash))
                return true;
            lift_word(&covering, clash.cell_count ? covering.owners[clash.cells[0]].word : 0);
        }
        const uint32_t corner = find_corner(&covering);
        failures = try_word(&covering, corner) ? 0 : failures + 1;
        if (failures && failures % patience == 0)
            for (size_t count = puzzle->censor ? 1 : 1 + puzzle_below(puzzle, 2); count--;)
                make_room(&covering, corner);
    }
    return false;
}

#include "daemon/fit/straight/straight.h"

#include "daemon/fit/settle.h"
#include "daemon/fit/straight/lookout.h"
#include "daemon/fit/straight/repeats.h"
#include "daemon/fit/vet.h"

enum {
    BLANK_PRICE = 2,
    BLAME_PRICE = 16,
    WEIGHT_OF_A_PIECE = 8,
    WEIGHT_OF_A_LIFT = 16,
    BACKWARDS_PRICE = 512,
    /* For each word that a direction has beyond its share. It is halved each time that the words
     * have been lifted so often, on average, since fitting them matters more. */
    SHARE_PRICE = 256,
    SHARE_HALVINGS_MAX = 5,
    LIFTS_FOR_A_HALVING = 32,
    /* On a large board, each word is tried from a part of the cells. */
    STARTS_MIN = 48,
    STARTS_FOR_ALL_WORDS = 200000,
    START_TICKS = 16,
    TRIAL_TICKS = 4,
};

struct entry {
    uint64_t weight;      /* the price of lifting it */
    bool hides_backwards; /* so it should take a ray that cannot be read the other way */
    struct line home;     /* on which fixed tiles have spelt it; the split is not used */
    uint64_t straying;    /* the price of any other line, or 0 while it has no home */
    uint64_t met, ousted; /* the last line that crossed it, and the last that had to lift it */
};

struct hiding {
    struct puzzle *puzzle;
    struct arrangement arrangement;
    struct repeats repeats;
    struct lookout lookout;
    struct entry *entries; /* for each word */
    uint32_t *blame;       /* for each cell, what it costs since it was in an unwanted word */
    uint32_t *waiting;     /* a ring of the words that are not on the board */
    size_t first_waiting, waiting_count;
    uint64_t lifts;
    uint64_t line_number; /* of the last that was priced */
};

/* The search for one word's cheapest line. */
struct bidding {
    uint32_t word;
    bool vets_each; /* rather than leave the winner to be vetted */
    uint64_t ray_prices[NUMBER_OF_DIRECTIONS];
    struct line best;
    uint64_t price;
    size_t ties;
};

static bool are_parallel(struct ray a, struct ray b)
{
    return a.down * b.right == a.right * b.down;
}

/* On a board that wraps, two lines can cross twice. That and a word of one tile are treated as
 * lying along the other word. */
static bool lies_along(const struct hiding *hiding, struct line line, uint32_t other)
{
    const struct arrangement *arrangement = &hiding->arrangement;
    return are_parallel(arrangement->rays[line.ray],
                        arrangement->rays[arrangement->ray_of[other]]) ||
           hiding->entries[other].met == hiding->line_number || line.split->length == 1 ||
           hiding->puzzle->words[other].laid->length == 1;
}

/* Marks as ousted the words in a cell that the line would have to lift, and returns their price. */
static uint64_t price_users(struct hiding *hiding, struct line line, uint32_t cell, bool is_shown)
{
    uint64_t price = 0;
    for (const struct crossing *user = hiding->arrangement.users[cell]; user; user = user->next) {
        struct entry *entry = &hiding->entries[user->word];
        if (entry->ousted != hiding->line_number &&
            (!is_shown || (hiding->puzzle->fills_cells && lies_along(hiding, line, user->word)))) {
            entry->ousted = hiding->line_number;
            price += entry->weight;
        }
        entry->met = hiding->line_number;
    }
    return price;
}

static bool is_within(const struct board *board, struct ray ray, struct line line)
{
    const uint32_t moves = (uint32_t)line.split->length - 1;
    return line.start / board->columns + moves * (uint32_t)ray.down < board->rows &&
           line.start % board->columns + moves * (uint32_t)ray.right < board->columns;
}

/* Adds a line's cells to `price`. Returns PRICE_BARRED if it cannot be, or costs more than `most`.
 */
static uint64_t price_line(struct hiding *hiding, struct line line, uint64_t price, uint64_t most)
{
    struct puzzle *puzzle = hiding->puzzle;
    const struct board *board = &puzzle->tray->board;
    const struct ray ray = hiding->arrangement.rays[line.ray];
    const bool is_plain = is_within(board, ray, line);
    if (!is_plain && !puzzle->tray->rules->wrap)
        return PRICE_BARRED;
    const uint32_t stride = (uint32_t)ray.down * board->columns + (uint32_t)ray.right;
    uint32_t cell = line.start;
    hiding->line_number++;
    for (size_t i = 0; i < line.split->length && price <= most; i++) {
        const uint32_t piece = line.split->pieces[i];
        const bool is_shown = puzzle_shows(puzzle, puzzle->cells[cell], piece);
        if ((i && cell == line.start) || (!is_shown && !puzzle_admits(puzzle, cell, piece)))
            return PRICE_BARRED;
        price += (is_shown ? 0 : BLANK_PRICE) + hiding->blame[cell] +
                 price_users(hiding, line, cell, is_shown);
        cell = is_plain ? cell + stride : arrangement_next(&hiding->arrangement, ray, cell);
        puzzle->ticks++;
    }
    return price <= most ? price : PRICE_BARRED;
}

static bool spells_too_much(struct hiding *hiding, uint32_t cell)
{
    struct puzzle *puzzle = hiding->puzzle;
    return (puzzle->repeats && repeats_find_through(puzzle->repeats, cell)) ||
           lookout_find_through(&hiding->lookout, cell) || !vet_cell(puzzle, cell);
}

/* Whether a word would make no repeat, no word to avoid and no offence on a line. The words in its
 * way stay, so a line may be refused for a letter that would have gone. */
static bool vet_line(struct hiding *hiding, uint32_t word, struct line line)
{
    struct puzzle *puzzle = hiding->puzzle;
    const uint32_t *path = puzzle->words[word].path;
    const size_t length = line.split->length;
    uint16_t before[WORD_LETTERS_MAX];
    for (uint32_t i = 0, cell = line.start; i < length; i++) {
        before[i] = puzzle->cells[cell];
        cell = arrangement_next(&hiding->arrangement, hiding->arrangement.rays[line.ray], cell);
    }
    arrangement_put(&hiding->arrangement, word, line);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < length; i++)
        is_sound = puzzle->cells[path[i]] == before[i] || !spells_too_much(hiding, path[i]);
    arrangement_lift(&hiding->arrangement, word);
    for (size_t i = 0; i < length; i++)
        if (before[i] != TILE_UNSET)
            puzzle->tray->board.cells[path[i]] = puzzle->cells[path[i]] = before[i];
    puzzle->ticks += TRIAL_TICKS * length;
    return is_sound;
}

/* Each of the cheapest lines is as likely to win. */
static void bid(struct hiding *hiding, struct bidding *bidding, struct line line, uint64_t price)
{
    price = price_line(hiding, line, price + bidding->ray_prices[line.ray], bidding->price);
    if (price == PRICE_BARRED)
        return;
    const size_t ties = price == bidding->price ? bidding->ties + 1 : 1;
    const bool wins = ties == 1 || puzzle_below(hiding->puzzle, ties) == 0;
    if (wins && bidding->vets_each && !vet_line(hiding, bidding->word, line))
        return;
    bidding->best = wins ? line : bidding->best;
    bidding->price = price;
    bidding->ties = ties;
}

static bool is_read_both_ways(const struct arrangement *arrangement, size_t ray)
{
    for (size_t other = 0; other < arrangement->ray_count; other++)
        if (other != ray && are_parallel(arrangement->rays[ray], arrangement->rays[other]))
            return true;
    return false;
}

static void price_rays(const struct hiding *hiding, struct bidding *bidding)
{
    const struct arrangement *arrangement = &hiding->arrangement;
    const size_t word_count = hiding->puzzle->word_count;
    const size_t share = word_count / arrangement->ray_count;
    const size_t halvings = hiding->lifts / (LIFTS_FOR_A_HALVING * word_count);
    const uint64_t price = (uint64_t)SHARE_PRICE >> size_min(halvings, SHARE_HALVINGS_MAX);
    for (size_t ray = 0; ray < arrangement->ray_count; ray++) {
        const size_t count = arrangement->words_along[ray] + 1;
        bidding->ray_prices[ray] = price * (count - size_min(count, share));
        if (hiding->entries[bidding->word].hides_backwards && is_read_both_ways(arrangement, ray))
            bidding->ray_prices[ray] += BACKWARDS_PRICE;
    }
}

/* The line has no split if there is none. */
static struct line find_line(struct hiding *hiding, uint32_t number, bool vets_each)
{
    struct puzzle *puzzle = hiding->puzzle;
    const struct puzzle_word *word = &puzzle->words[number];
    const struct entry *entry = &hiding->entries[number];
    const size_t starts = size_min(puzzle->open_count,
                                   size_max(STARTS_MIN, STARTS_FOR_ALL_WORDS / puzzle->word_count));
    struct bidding bidding = {number, vets_each, .price = PRICE_BARRED};
    price_rays(hiding, &bidding);
    for (const struct split *split = word->splits; split < word->splits + word->split_count;
         split++) {
        if (entry->straying)
            bid(hiding, &bidding, (struct line){split, entry->home.start, entry->home.ray}, 0);
        size_t at = puzzle_below(puzzle, puzzle->open_count);
        for (size_t i = 0; i < starts && puzzle_spend(puzzle, START_TICKS); i++) {
            for (uint32_t ray = 0; ray < hiding->arrangement.ray_count; ray++)
                bid(hiding, &bidding, (struct line){split, puzzle->open[at], ray}, entry->straying);
            at = at + 1 < puzzle->open_count ? at + 1 : 0;
        }
    }
    return bidding.best;
}

static uint32_t *waiting_at(const struct hiding *hiding, size_t place)
{
    return &hiding->waiting[(hiding->first_waiting + place) % hiding->puzzle->word_count];
}

static void put_off(struct hiding *hiding, uint32_t word)
{
    *waiting_at(hiding, hiding->waiting_count++) = word;
}

static void lift(struct hiding *hiding, uint32_t word)
{
    if (!hiding->puzzle->words[word].laid)
        return;
    arrangement_lift(&hiding->arrangement, word);
    hiding->entries[word].weight += WEIGHT_OF_A_LIFT;
    hiding->lifts++;
    put_off(hiding, word);
}

static void lift_ousted(struct hiding *hiding, struct line line)
{
    price_line(hiding, line, 0, PRICE_BARRED);
    for (uint32_t i = 0, cell = line.start; i < line.split->length; i++) {
        for (const struct crossing *user = hiding->arrangement.users[cell]; user; user = user->next)
            if (hiding->entries[user->word].ousted == hiding->line_number)
                lift(hiding, user->word);
        cell = arrangement_next(&hiding->arrangement, hiding->arrangement.rays[line.ray], cell);
    }
}

/* Returns whether one word fewer is waiting. */
static bool place_next(struct hiding *hiding)
{
    const uint32_t word = *waiting_at(hiding, 0);
    hiding->first_waiting++;
    const size_t others = --hiding->waiting_count;
    const enum hindrance hindrance = hiding->puzzle->hindrance;
    struct line line = find_line(hiding, word, false);
    if (line.split && !vet_line(hiding, word, line))
        line = find_line(hiding, word, true);
    if (!line.split) {
        /* Other words may be what makes each of its lines spell too much. */
        put_off(hiding, word);
        lift(hiding, (uint32_t)puzzle_below(hiding->puzzle, hiding->puzzle->word_count));
        return false;
    }
    hiding->puzzle->hindrance = hindrance; /* An offence is no hindrance if another line serves. */
    lift_ousted(hiding, line);
    arrangement_put(&hiding->arrangement, word, line);
    return hiding->waiting_count == others;
}

/* Lifts one of the words in a free cell, and makes the cell dearer. */
static void blame_cell(struct hiding *hiding, uint32_t cell)
{
    hiding->blame[cell] += BLAME_PRICE;
    if (hiding->arrangement.users[cell])
        lift(hiding, hiding->arrangement.users[cell]->word);
}

/* A repeat that has only fixed tiles cannot be undone, so the word must go there. */
static bool undo_repeat(const struct repeats *repeats, void *context)
{
    struct hiding *hiding = context;
    const uint32_t cell = tray_pick_cell(repeats->cells, repeats->cell_count,
                                         hiding->puzzle->tray->fixed, hiding->puzzle->random);
    if (cell != NO_CELL) {
        blame_cell(hiding, cell);
        return true;
    }
    struct entry *entry = &hiding->entries[repeats->word];
    entry->home = (struct line){NULL, repeats->cells[0], repeats->ray};
    entry->straying += entry->weight;
    lift(hiding, repeats->word);
    return true;
}

/* Call when no word is waiting. Some will be, if this fails. */
static bool settle(struct hiding *hiding)
{
    struct puzzle *puzzle = hiding->puzzle;
    struct clash clash;
    if (puzzle->repeats &&
        (!repeats_scan(puzzle->repeats, undo_repeat, hiding) || hiding->waiting_count))
        return false;
    if (settle_board(puzzle, &clash))
        return true;
    for (size_t i = 0; i < clash.cell_count; i++)
        blame_cell(hiding, clash.cells[i]);
    if (hiding->waiting_count == 0) {
        const struct puzzle_word *word = &puzzle->words[puzzle_below(puzzle, puzzle->word_count)];
        blame_cell(hiding, word->path[puzzle_below(puzzle, word->laid->length)]);
    }
    return false;
}

static void note_unplaced(const struct hiding *hiding)
{
    struct unplaced *unplaced = &hiding->puzzle->unplaced;
    if (hiding->waiting_count == 0 || (unplaced->count && unplaced->count < hiding->waiting_count))
        return;
    unplaced->count = hiding->waiting_count;
    for (size_t i = 0; i < size_min(unplaced->count, UNPLACED_NAMED_MAX); i++)
        unplaced->words[i] = *waiting_at(hiding, i);
}

/* A counting sort, with the longest first. */
static void queue_words(struct hiding *hiding)
{
    const struct puzzle *puzzle = hiding->puzzle;
    size_t starts[WORD_LETTERS_MAX + 1] = {0};
    for (size_t i = 0; i < puzzle->word_count; i++)
        starts[puzzle->words[i].splits[0].length - 1]++;
    for (size_t length = WORD_LETTERS_MAX; length > 0; length--)
        starts[length - 1] += starts[length];
    for (uint32_t i = 0; i < puzzle->word_count; i++)
        hiding->waiting[starts[puzzle->words[i].splits[0].length]++] = i;
    hiding->waiting_count = puzzle->word_count;
}

static bool prepare(struct hiding *hiding, struct puzzle *puzzle)
{
    struct workspace *workspace = puzzle->workspace;
    *hiding = (struct hiding){
        .puzzle = puzzle,
        .entries = workspace_allocate_zeroed(workspace, puzzle->word_count, sizeof(struct entry)),
        .blame =
            workspace_allocate_zeroed(workspace, puzzle->tray->board.cell_count, sizeof(uint32_t)),
        .waiting = workspace_allocate(workspace, puzzle->word_count, sizeof(uint32_t)),
    };
    return hiding->entries && hiding->blame && hiding->waiting &&
           arrangement_init(&hiding->arrangement, puzzle) &&
           lookout_init(&hiding->lookout, puzzle) &&
           (!puzzle->fills_cells || repeats_init(&hiding->repeats, &hiding->arrangement));
}

bool straight_lay_words(struct puzzle *puzzle)
{
    struct hiding hiding;
    if (!prepare(&hiding, puzzle))
        return false;
    for (uint32_t i = 0; i < puzzle->word_count && puzzle_spend(puzzle, TRIAL_TICKS); i++) {
        hiding.entries[i].weight = WEIGHT_OF_A_PIECE * puzzle->words[i].splits[0].length;
        hiding.entries[i].hides_backwards =
            puzzle->fills_cells && repeats_hides_backwards(&hiding.repeats, i);
    }
    queue_words(&hiding);
    puzzle->repeats = puzzle->fills_cells ? &hiding.repeats : NULL;
    bool is_settled = false;
    while (!is_settled && puzzle_spend(puzzle, 1)) {
        if (hiding.waiting_count && place_next(&hiding))
            continue;
        is_settled = hiding.waiting_count == 0 && settle(&hiding);
        note_unplaced(&hiding);
    }
    note_unplaced(&hiding);
    puzzle->repeats = NULL;
    return is_settled;
}

/* Whether a word would have a line if it were alone, or might. */
static bool has_line(struct hiding *hiding, const struct puzzle_word *word)
{
    struct puzzle *puzzle = hiding->puzzle;
    for (const struct split *split = word->splits; split < word->splits + word->split_count;
         split++)
        for (size_t i = 0; i < puzzle->open_count; i++)
            for (uint32_t ray = 0; ray < hiding->arrangement.ray_count; ray++)
                if (!puzzle_spend(puzzle, 1) ||
                    price_line(hiding, (struct line){split, puzzle->open[i], ray}, 0,
                               PRICE_BARRED) != PRICE_BARRED)
                    return true;
    return word->has_more_splits;
}

static bool check_lines(struct hiding *hiding, struct error *error)
{
    struct puzzle *puzzle = hiding->puzzle;
    struct unplaced unplaced = {0};
    for (uint32_t i = 0; i < puzzle->word_count; i++)
        if (!has_line(hiding, &puzzle->words[i]) && unplaced.count++ < UNPLACED_NAMED_MAX)
            unplaced.words[unplaced.count - 1] = i;
    char names[UNPLACED_NAMES_SIZE];
    return unplaced.count == 0 ||
           FAIL(error, ERROR_UNMET, "no line in the allowed directions can hold %s",
                unplaced_names(&unplaced, puzzle->tray->words, names));
}

/* Lines whose cells have different sums are surely not the same one, read the other way. */
static bool may_be_first(const struct repeats *repeats, void *context)
{
    uint64_t *last_sum = (uint64_t *)context + repeats->word;
    uint64_t sum = 0;
    for (size_t i = 0; i < repeats->cell_count; i++)
        sum += repeats->cells[i] + 1;
    const bool is_first = *last_sum == 0 || *last_sum == sum;
    *last_sum = sum;
    return is_first || repeats_is_hidden(repeats, repeats->word);
}

static bool check_fixed_tiles(struct hiding *hiding, struct error *error)
{
    struct puzzle *puzzle = hiding->puzzle;
    if (!puzzle->fills_cells || puzzle->free_count == puzzle->open_count)
        return true;
    uint64_t *sums = workspace_allocate_zeroed(puzzle->workspace, puzzle->word_count, sizeof *sums);
    if (!sums)
        return workspace_explain(puzzle->workspace, error);
    return repeats_scan(&hiding->repeats, may_be_first, sums) || !puzzle_spend(puzzle, 0) ||
           FAIL(error, ERROR_UNMET, "the fixed tiles spell \"%.*s\" twice",
                SHOWN(puzzle->words[hiding->repeats.word].spelling));
}

bool straight_check(struct puzzle *puzzle, struct error *error)
{
    const struct workspace_position start = puzzle->workspace->position;
    struct hiding hiding;
    const bool ok = prepare(&hiding, puzzle)
                        ? check_lines(&hiding, error) && check_fixed_tiles(&hiding, error)
                        : workspace_explain(puzzle->workspace, error);
    workspace_rewind(puzzle->workspace, start);
    return ok;
}

#include "daemon/proof/problem.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *unbounded_trait(const struct tray *tray, size_t cell)
{
    const uint16_t tile = tray->fixed[cell];
    const unsigned traits = tile == TILE_UNSET ? 0 : board_tile(&tray->board, tile)->traits;
    if (traits & TRAIT_WILD)
        return "a wildcard";
    if (traits & (TRAIT_EITHER | TRAIT_AFFIX))
        return traits & TRAIT_EITHER ? "a tile of several faces" : "a prefix or suffix tile";
    return traits & ~(unsigned)TRAIT_LONG || tray_marks(tray, cell) ? "marks or a tile's value"
                                                                    : NULL;
}

static bool read_cells(struct problem *problem, const struct tray *tray, struct error *error)
{
    struct board *board = problem->board;
    size_t count = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        const char *trait = unbounded_trait(tray, cell);
        if (trait)
            return FAIL(error, ERROR_BAD_VALUE,
                        "fixed: row %u, tile %u: a proof cannot bound %s; try optimize",
                        cell / board->columns + 1, cell % board->columns + 1, trait);
        const bool is_free = tray->fixed[cell] == TILE_UNSET;
        board->cells[cell] = is_free ? TILE_BLOCKED : tray->fixed[cell];
        if (is_free && count++ < FREE_CELLS_MAX)
            problem->free_cells[problem->free_count++] = cell;
    }
    return count <= FREE_CELLS_MAX ||
           FAIL(error, ERROR_TOO_LARGE, "%zu free cells pass a proof's limit of %d", count,
                FREE_CELLS_MAX);
}

size_t problem_find_letter(const struct problem *problem, uint32_t code_point)
{
    size_t place = 0;
    while (place < problem->letter_count && problem->letters[place].code_point != code_point)
        place++;
    return place;
}

static bool add_letter(struct problem *problem, const struct letter *letter, struct error *error)
{
    const uint32_t code_point = letter->code_point;
    if (!letter_is_letter(code_point) && !letter_is_sign(code_point))
        return FAIL(error, ERROR_BAD_WORDS,
                    "a proof cannot try tiles with the accent U+%04" PRIX32
                    ", which forms no one letter with that before it; use fold_accents, or a list "
                    "without those words",
                    code_point);
    const size_t place = problem_find_letter(problem, code_point);
    if (place == PROBLEM_LETTERS_MAX)
        return FAIL(error, ERROR_TOO_LARGE,
                    "the words have more than a proof's limit of %d letters", PROBLEM_LETTERS_MAX);
    struct problem_letter *added = &problem->letters[place];
    added->uses += letter->count;
    if (place < problem->letter_count)
        return true;
    problem->letter_count++;
    added->code_point = code_point;
    added->tile = TILE_QU;
    return (code_point == 'q' && problem->board->q_is_qu) ||
           board_letter_tile(problem->board, code_point, &added->tile, error);
}

static int by_uses(const void *a, const void *b)
{
    const struct problem_letter *left = a;
    const struct problem_letter *right = b;
    if (left->uses != right->uses)
        return left->uses > right->uses ? -1 : 1;
    return left->code_point < right->code_point ? -1 : 1;
}

static bool read_letters(struct problem *problem, struct error *error)
{
    const struct dictionary *dictionary = NULL;
    for (size_t layer = 0; (dictionary = lexicon_layer(problem->lexicon, layer)); layer++)
        for (size_t i = 0; i < dictionary->letter_count; i++)
            if (!add_letter(problem, &dictionary->alphabet[i], error))
                return false;
    qsort(problem->letters, problem->letter_count, sizeof *problem->letters, by_uses);
    return true;
}

bool problem_init(struct problem *problem, struct tray *tray, enum goal goal, struct error *error)
{
    assert(tray->die_count == 0);
    if (tray->board.cell_count > PROBLEM_CELLS_MAX)
        return FAIL(error, ERROR_TOO_LARGE, "%u cells pass a proof's limit of %d",
                    tray->board.cell_count, PROBLEM_CELLS_MAX);
    *problem = (struct problem){.tray = tray,
                                .board = &tray->board,
                                .lexicon = tray->lexicon,
                                .rules = tray->rules,
                                .goal = goal,
                                .fixed = tray->fixed};
    return read_cells(problem, tray, error) && read_letters(problem, error);
}

uint64_t problem_worth(const struct problem *problem, size_t length)
{
    const struct rules *rules = problem->rules;
    if (length < rules->min_length || length > rules->max_length)
        return 0;
    return problem->goal == GOAL_SCORE ? scoring_word(rules, length, 0, 1) : 1;
}

uint64_t problem_fingerprint(const struct problem *problem)
{
    const struct rules *rules = problem->rules;
    const struct board *board = problem->board;
    struct buffer text = {0};
    buffer_printf(&text, "%ux%u %d %u %u %u %u-%u %u:", board->rows, board->columns, problem->goal,
                  rules->q, rules->adjacency, rules->wrap, rules->min_length, rules->max_length,
                  problem->lexicon->max_tier);
    for (size_t length = 1; length <= WORD_LETTERS_MAX; length++)
        buffer_printf(&text, "%" PRIu64 " ", scoring_word(rules, length, 0, 1));
    buffer_printf(&text, "%" PRIx64 " ", problem->lexicon->base->fingerprint);
    for (const struct lexicon *changes = problem->lexicon; changes; changes = changes->under)
        if (changes->overlay)
            buffer_printf(&text, "%" PRIx64 " ", changes->overlay->fingerprint);
    for (size_t cell = 0; cell < board->cell_count; cell++)
        board_print_tile(
            board, problem->fixed[cell] == TILE_UNSET ? TILE_WILD : problem->fixed[cell], &text);
    const uint64_t hash = XXH64(text.data, text.size, 0);
    buffer_free(&text);
    return hash;
}

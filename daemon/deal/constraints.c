#include "daemon/deal/constraints.h"

#include "daemon/deal/stem.h"
#include "daemon/search/search.h"

#include <inttypes.h>

enum {
    DEAD_TILE_DISTANCE = WHOLE_WAY / 20,
    AVOIDED_WORD_DISTANCE = WHOLE_WAY / 10,
};

/* The most that a puzzle may have, for every hundred required words. */
enum { SHORT_WORDS_PERCENT = 60, EXTENSIONS_PERCENT = 15, BONUS_WORDS_PERCENT = 150 };

static const struct {
    const char *key, *unit;
} names[NUMBER_OF_MEASURES] = {
    [MEASURE_MIN_WORDS] = {"min_words", "word"},
    [MEASURE_MAX_WORDS] = {"max_words", "word"},
    [MEASURE_MIN_SCORE] = {"min_score", "point"},
    [MEASURE_MAX_SCORE] = {"max_score", "point"},
    [MEASURE_LONGEST] = {"min_longest", "letter"},
    [MEASURE_DEAD_TILES] = {"no_dead_tiles", "dead tile"},
    [MEASURE_AVOIDED] = {"avoid", "avoided word"},
    [MEASURE_OFFENCES] = {"clean", "offensive word"},
    [MEASURE_BONUS_WORDS] = {"max_bonus_words", "bonus word"},
    [MEASURE_SHORT_WORDS] = {"level", "minimum-length word"},
    [MEASURE_EXTENSIONS] = {"level", "one-letter extension"},
};

bool constraints_check(const struct constraints *constraints, const struct tray *tray,
                       struct error *error)
{
    if (constraints->min_words > constraints->max_words && constraints->is_puzzle)
        return FAIL(error, ERROR_UNMET,
                    "min_words: %" PRIu64 " is above max_words, %" PRIu64
                    "; give both, or another level",
                    constraints->min_words, constraints->max_words);
    if (constraints->min_words > constraints->max_words)
        return FAIL(error, ERROR_UNMET, "min_words: it is above max_words");
    if (constraints->min_score > constraints->max_score)
        return FAIL(error, ERROR_UNMET, "min_score: it is above max_score");
    if (constraints->min_longest > tray->rules->max_length)
        return FAIL(error, ERROR_UNMET, "min_longest: it is above max_length");
    for (size_t i = 0; i < COUNT_OF(constraints->avoided.lists); i++)
        if (constraints->avoided.lists[i] &&
            !avoided_check_words(tray, constraints->avoided.lists[i], error))
            return error->code == ERROR_UNMET && FAIL_AT(error, "avoid: ");
    return true;
}

/* How far `high` is below `low`, as a share of `low`. */
static uint64_t gap(uint64_t low, uint64_t high)
{
    return low <= high ? 0 : 1 + (uint64_t)((unsigned __int128)(low - high) * WHOLE_WAY / low);
}

/* How far `value` is above `most`. Both are lifted by 1, so that the search has a slope to follow
 * even towards a bound of 0. */
static uint64_t excess(uint64_t value, uint64_t most)
{
    return gap(value + 1, score_add(most, 1));
}

/* How far `value` is above a percentage of a puzzle's words, as a share of those words. */
static uint64_t excess_share(uint64_t value, uint64_t percent, uint64_t words)
{
    const uint64_t most = words * percent / 100;
    return value <= most ? 0 : gap(words + value - most, words);
}

static void record(struct shortfall *shortfall, enum measure measure, uint64_t value, uint64_t part)
{
    shortfall->values[measure] = value;
    shortfall->parts[measure] = part;
    shortfall->distance += part;
}

static void measure_totals(const struct constraints *constraints, const struct solution *solution,
                           struct shortfall *shortfall)
{
    const uint64_t words = solution->count;
    const uint64_t score = solution->score;
    const uint64_t longest = solution->longest ? solution->longest->length : 0;
    record(shortfall, MEASURE_MIN_WORDS, words, gap(constraints->min_words, words));
    record(shortfall, MEASURE_MAX_WORDS, words, excess(words, constraints->max_words));
    record(shortfall, MEASURE_MIN_SCORE, score, gap(constraints->min_score, score));
    record(shortfall, MEASURE_MAX_SCORE, score, excess(score, constraints->max_score));
    record(shortfall, MEASURE_LONGEST, longest, gap(constraints->min_longest, longest));
}

static void measure_dead_tiles(const struct board *board, const struct solution *solution,
                               struct shortfall *shortfall)
{
    uint64_t dead = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        dead += solution->tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(board, cell));
    record(shortfall, MEASURE_DEAD_TILES, dead, dead * DEAD_TILE_DISTANCE);
}

/* Whether a word is a required one plus one last letter, as most plurals are. That one is then on
 * the board too. */
static bool is_extension(const struct tray *tray, const struct word *word, struct word_forms *forms)
{
    letters_normalize(tray->board.folding, word_spelling(word), forms);
    const struct span stem = stem_of(buffer_span(&forms->key), 1);
    for (size_t i = 0; lexicon_layer(tray->lexicon, i); i++) {
        const struct word *shorter = dictionary_find(lexicon_layer(tray->lexicon, i), stem);
        if (shorter && !lexicon_hides(tray->lexicon, shorter))
            return true;
    }
    return false;
}

static void measure_dull_words(const struct tray *tray, const struct solution *solution,
                               struct shortfall *shortfall)
{
    struct word_forms forms = {0};
    uint64_t short_words = 0;
    uint64_t extensions = 0;
    for (const struct hit *hit = solution->hits; hit < solution->hits + solution->count; hit++) {
        if (hit->word->length == tray->rules->min_length)
            short_words++;
        else
            extensions += is_extension(tray, hit->word, &forms);
    }
    word_forms_free(&forms);
    record(shortfall, MEASURE_SHORT_WORDS, short_words,
           excess_share(short_words, SHORT_WORDS_PERCENT, solution->count));
    record(shortfall, MEASURE_EXTENSIONS, extensions,
           excess_share(extensions, EXTENSIONS_PERCENT, solution->count));
}

static bool measure_avoided(const struct constraints *constraints, const struct tray *tray,
                            struct shortfall *shortfall)
{
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT_OF(constraints->avoided.lists); i++) {
        struct solution avoided = {0};
        if (constraints->avoided.lists[i] &&
            !avoided_find(tray, constraints->avoided.lists[i], WANT_TOTALS, &avoided))
            return false;
        count += avoided.count;
    }
    record(shortfall, MEASURE_AVOIDED, count, count * AVOIDED_WORD_DISTANCE);
    return true;
}

static bool measure_bonus_words(const struct constraints *constraints, const struct tray *tray,
                                uint64_t required, struct shortfall *shortfall)
{
    const bool has_bound = constraints->max_bonus_words != UINT64_MAX;
    if (!tray->lexicon->max_tier || !(has_bound || constraints->is_puzzle))
        return true;
    const struct lexicon whole = lexicon_with_bonus(tray->lexicon);
    const struct query query = {&whole, &tray->board, tray->rules, WANT_TOTALS, NO_CELL};
    struct solution solution;
    if (!search_solve(&query, tray->board.workspace, &solution))
        return false;
    const uint64_t bonus = solution.count - required;
    record(shortfall, MEASURE_BONUS_WORDS, bonus,
           excess(bonus,
                  has_bound ? constraints->max_bonus_words : required * BONUS_WORDS_PERCENT / 100));
    return true;
}

bool constraints_measure(const struct constraints *constraints, const struct tray *tray,
                         uint64_t offences, struct solution *solution, struct shortfall *shortfall)
{
    const unsigned wants = (constraints->no_dead_tiles ? WANT_TILES : WANT_TOTALS) |
                           (constraints->is_puzzle ? WANT_WORDS : WANT_TOTALS);
    const struct query query = {tray->lexicon, &tray->board, tray->rules, wants, NO_CELL};
    if (!search_solve(&query, tray->board.workspace, solution))
        return false;
    *shortfall = (struct shortfall){0};
    measure_totals(constraints, solution, shortfall);
    record(shortfall, MEASURE_OFFENCES, offences, offences * AVOIDED_WORD_DISTANCE);
    if (constraints->no_dead_tiles)
        measure_dead_tiles(&tray->board, solution, shortfall);
    if (constraints->is_puzzle && solution->count)
        measure_dull_words(tray, solution, shortfall);
    return measure_avoided(constraints, tray, shortfall) &&
           measure_bonus_words(constraints, tray, solution->count, shortfall);
}

const char *constraints_key(const struct constraints *constraints, enum measure measure)
{
    const bool is_share =
        measure == MEASURE_BONUS_WORDS && constraints->max_bonus_words == UINT64_MAX;
    return is_share ? "level" : names[measure].key;
}

void constraints_list_misses(const struct constraints *constraints,
                             const struct shortfall *shortfall, struct buffer *out)
{
    const char *separator = "";
    for (enum measure measure = 0; measure < NUMBER_OF_MEASURES; measure++) {
        const uint64_t value = shortfall->values[measure];
        if (shortfall->parts[measure] == 0)
            continue;
        buffer_printf(out, "%s%s (%" PRIu64 " %s%s)", separator,
                      constraints_key(constraints, measure), value, names[measure].unit,
                      plural(value));
        separator = ", ";
    }
}

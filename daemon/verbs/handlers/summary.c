/* summary: a board's words counted by length, first letter, tier and tile. */
#include "common/base/utf8.h"
#include "daemon/search/search.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

#include <stdlib.h>

enum grouping { BY_LENGTH, BY_INITIAL, BY_TIER };

struct group {
    uint32_t key;
    uint64_t words, score;
};

static int by_key(const void *a, const void *b)
{
    return (int)((const struct group *)a)->key - (int)((const struct group *)b)->key;
}

/* Each layer of a lexicon has an alphabet of its own. */
enum { GROUPS_MAX = 3 * ALPHABET_MAX, INDEX_SIZE = 1024 };

/* What the first letters of spellings fold to, by their low bits. */
struct initials {
    struct initial {
        uint32_t spelt, folded;
    } known[128];
};

static inline uint32_t first_letter(struct request *request, const struct word *word,
                                    struct initials *initials)
{
    struct word_forms *forms = &request->context->forms;
    struct span rest = word_spelling(word);
    const uint32_t spelt = utf8_next(&rest);
    const bool has_mark = rest.size && rest.data[0] & 0x80 && letter_is_mark(utf8_next(&rest));
    struct initial *known = &initials->known[spelt % COUNT_OF(initials->known)];
    if (known->spelt == spelt && !has_mark)
        return known->folded;
    rest = word_spelling(word);
    if (letters_normalize(&request->lexicon->base->folding, rest, forms) == FLAW_NONE)
        rest = buffer_span(&forms->key);
    *known = (struct initial){has_mark ? 0 : spelt, utf8_next(&rest)};
    return known->folded;
}

ALWAYS_INLINE size_t count_groups(struct request *request, const struct solution *solution,
                                  enum grouping grouping, struct group groups[GROUPS_MAX])
{
    uint16_t index[INDEX_SIZE] = {0}; /* a hash table of places in `groups`, plus one */
    struct initials initials = {0};
    size_t count = 0;
    for (size_t i = 0; i < solution->count; i++) {
        const struct hit *hit = &solution->hits[i];
        uint32_t key = hit->word->length;
        if (grouping == BY_INITIAL)
            key = first_letter(request, hit->word, &initials);
        else if (grouping == BY_TIER)
            key = lexicon_tier(request->lexicon, hit->word);
        size_t at = key % INDEX_SIZE;
        while (UNLIKELY(!index[at] || groups[index[at] - 1].key != key)) {
            if (index[at]) {
                at = (at + 1) % INDEX_SIZE;
                continue;
            }
            assert(count < GROUPS_MAX);
            groups[count++] = (struct group){.key = key};
            index[at] = (uint16_t)count;
        }
        groups[index[at] - 1].words++;
        groups[index[at] - 1].score += hit->path.score;
    }
    return count;
}

ALWAYS_INLINE void add_groups(struct request *request, const struct solution *solution,
                              enum grouping grouping)
{
    static const char *const tags[] = {"length ", "initial ", "tier "};
    struct group groups[GROUPS_MAX];
    const size_t count = count_groups(request, solution, grouping, groups);
    qsort(groups, count, sizeof *groups, by_key);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(request->out, tags[grouping]);
        if (grouping == BY_INITIAL)
            buffer_add_letter(request->out, groups[i].key);
        else
            buffer_add_number(request->out, groups[i].key);
        wire_add_number(request->out, FIELD_WORDS, groups[i].words);
        wire_add_number(request->out, FIELD_SCORE, groups[i].score);
        buffer_add_byte(request->out, '\n');
    }
}

static bool answer_summary(struct request *request)
{
    enum { TILE_LINE_BYTES = 50 };
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_STARTS, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution) ||
        !workspace_charge(board.workspace, (size_t)board.cell_count * TILE_LINE_BYTES))
        return request_halted(request);
    add_groups(request, &solution, BY_LENGTH);
    add_groups(request, &solution, BY_INITIAL);
    if (lexicon_tier_count(request->lexicon))
        add_groups(request, &solution, BY_TIER);
    size_t dead = 0;
    for (size_t cell = 0; cell < board.cell_count; cell++) {
        buffer_add_text(request->out, "tile ");
        buffer_add_number(request->out, cell);
        wire_add_field(request->out, FIELD_FACE, span_of(""));
        board_print_tile(&board, board.cells[cell], request->out);
        wire_add_number(request->out, FIELD_WORDS, solution.tile_words[cell]);
        wire_add_number(request->out, FIELD_STARTS, solution.tile_starts[cell]);
        buffer_add_byte(request->out, '\n');
        dead += solution.tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(&board, cell));
    }
    reply_add_totals(request->out, &solution);
    wire_add_number(request->out, FIELD_DEAD, dead);
    return request_end(request);
}

const struct handler summary_handler = {answer_summary, .rules = LINE_RULES, .lane = LANE_QUICK,
                                        .cost = cost_of_search};

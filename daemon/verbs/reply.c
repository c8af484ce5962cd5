#include "daemon/verbs/reply.h"

/* Copying more than this of a short spelling would often wait for one more line of the cache. */
enum { USUAL_SPELLING_BYTES = 8, MOVE_BYTES = 12 };

#define TEN_ITEMS(tens)                                                                            \
    tens "0," tens "1," tens "2," tens "3," tens "4," tens "5," tens "6," tens "7," tens "8," tens \
         "9,"

/* Writes a number and a comma. Small numbers are most of a solution's text, and come from a table.
 */
static inline char *write_item(char *at, uint64_t number)
{
    static const char items[304] = TEN_ITEMS("0") TEN_ITEMS("1") TEN_ITEMS("2") TEN_ITEMS("3")
        TEN_ITEMS("4") TEN_ITEMS("5") TEN_ITEMS("6") TEN_ITEMS("7") TEN_ITEMS("8") TEN_ITEMS("9");
    if (UNLIKELY(number > 99)) {
        at = number_write(at, number);
        *at = ',';
        return at + 1;
    }
    size_t is_short = number < 10;
    memcpy(at, items + number * 3 + is_short, 4);
    return at + 3 - is_short;
}

#define WRITE_TEXT(at, text) ((char *)memcpy(at, text, sizeof(text) - 1) + sizeof(text) - 1)

/* Returns the end, and notes whether any tile stands for another letter. */
static inline char *write_path(char *at, const struct path *path, bool *has_letters)
{
    uint32_t letters = 0;
    at = WRITE_TEXT(at, " path=");
    for (const struct move *move = path->moves, *end = move + path->count; move < end; move++) {
        letters |= move->letter;
        at = write_item(at, move->cell);
    }
    *has_letters = letters;
    return at - 1;
}

static void add_letters(struct buffer *out, const struct board *board, const struct path *path)
{
    for (int wants_wild = 1; wants_wild >= 0; wants_wild--) {
        const char *lead = wants_wild ? " wild=" : " swapped=";
        for (const struct move *move = path->moves; move < path->moves + path->count; move++) {
            bool is_wildcard = board_tile_at(board, move->cell)->traits & TRAIT_WILD;
            if (!move->letter || is_wildcard != wants_wild)
                continue;
            buffer_add_text(out, lead);
            buffer_add_number(out, move->cell);
            buffer_add_byte(out, ':');
            buffer_add_letter(out, move->letter);
            lead = ",";
        }
    }
}

void reply_add_path_notes(struct buffer *out, const struct board *board, const struct path *path)
{
    add_letters(out, board, path);
    if (board->has_gems)
        wire_add_number(out, FIELD_GEMS, path->gems);
}

void reply_add_path(struct buffer *out, const struct board *board, const struct path *path)
{
    bool has_letters = false;
    char *end = write_path(buffer_reserve(out, 16 + path->count * MOVE_BYTES), path, &has_letters);
    out->size = (size_t)(end - out->data);
    if (has_letters || board->has_gems)
        reply_add_path_notes(out, board, path);
}

void reply_add_others(struct buffer *out, const struct word *word)
{
    if (*word_others(word))
        wire_add_field(out, FIELD_ALSO, span_of(word_others(word)));
}

void reply_add_others_than(struct buffer *out, const struct word *word, struct span named)
{
    const char *lead = " also=";
    struct span others = span_of(word_others(word));
    struct span spelling = word_spelling(word);
    do {
        if (span_equal(spelling, named))
            continue;
        buffer_add_text(out, lead);
        buffer_add_span(out, spelling);
        lead = ",";
    } while (wire_next_item(&others, &spelling));
}

void reply_add_tier(struct buffer *out, const struct lexicon *lexicon, const struct word *word)
{
    if (lexicon_tier_count(lexicon))
        wire_add_number(out, FIELD_TIER, lexicon_tier(lexicon, word));
}

void reply_add_tier_sizes(struct buffer *out, const char *name, const struct dictionary *dictionary)
{
    for (unsigned tier = 1; dictionary->tier_lists && tier <= dictionary->tier_lists + 1; tier++) {
        reply_add_line(out, "tier", span_of(name));
        wire_add_number(out, FIELD_TIER, tier);
        wire_add_number(out, FIELD_WORDS, dictionary->tier_words[tier]);
        buffer_add_byte(out, '\n');
    }
}

void reply_add_words(struct buffer *out, const char *tag, const struct query *query,
                     const struct hit *hits, size_t count)
{
    const struct board *board = query->board;
    const bool has_tiers = lexicon_tier_count(query->lexicon);
    char lead[16];
    size_t lead_size = strlen(tag) + 1;
    assert(lead_size <= sizeof lead);
    memset(lead, ' ', sizeof lead);
    memcpy(lead, tag, lead_size - 1);
    for (size_t i = 0; i < count; i++) {
        const struct word *word = hits[i].word;
        bool has_letters = false;
        char *at = buffer_reserve(out, SPELLING_BYTES_MAX + 96 + hits[i].path.count * MOVE_BYTES);
        at = (char *)memcpy(at, lead, sizeof lead) + lead_size;
        memcpy(at, word->spelling, USUAL_SPELLING_BYTES);
        if (UNLIKELY(word->size > USUAL_SPELLING_BYTES))
            memcpy(at, word->spelling, word->size);
        at = WRITE_TEXT(at + word->size, " score=");
        at = write_path(write_item(at, hits[i].path.score) - 1, &hits[i].path, &has_letters);
        if (has_tiers)
            at = write_item(WRITE_TEXT(at, " tier="), lexicon_tier(query->lexicon, word)) - 1;
        out->size = (size_t)(at - out->data);
        if (UNLIKELY(has_letters))
            add_letters(out, board, &hits[i].path);
        if (UNLIKELY(board->has_gems))
            wire_add_number(out, FIELD_GEMS, hits[i].path.gems);
        if (UNLIKELY(*word_others(word)))
            reply_add_others(out, word);
        buffer_add_byte(out, '\n');
    }
}

void reply_add_word_with(struct buffer *out, const struct query *query, const struct hit *hit,
                         enum field_id field, uint64_t number)
{
    reply_add_words(out, "word", query, hit, 1);
    out->size--; /* the line end */
    wire_add_number(out, field, number);
    buffer_add_byte(out, '\n');
}

void reply_add_totals(struct buffer *out, const struct solution *solution)
{
    buffer_add_text(out, "ok");
    wire_add_number(out, FIELD_SCORE, solution->score);
    wire_add_number(out, FIELD_WORDS, solution->count);
    wire_add_field(out, FIELD_LONGEST,
                   solution->longest ? word_spelling(solution->longest) : span_of(""));
}

void reply_add_board(struct buffer *out, const struct board *board)
{
    buffer_add_text(out, "board ");
    board_print(board, out);
    wire_add_number(out, FIELD_ROWS, board->rows);
    wire_add_number(out, FIELD_COLUMNS, board->columns);
}

void reply_add_line(struct buffer *out, const char *tag, struct span name)
{
    buffer_add_text(out, tag);
    buffer_add_byte(out, ' ');
    buffer_add_span(out, name);
}

size_t reply_count_shown(const struct request *request, size_t count)
{
    return size_min(request_number(request, KEY_TOP), count);
}

bool reply_end_list(struct request *request, size_t count)
{
    if (request_number(request, KEY_TOP) != UINT64_MAX)
        wire_add_number(request->out, FIELD_SHOWN, reply_count_shown(request, count));
    return request_end(request);
}

bool reply_take_query(struct request *request, struct board *board, unsigned wants,
                      struct query *query)
{
    const uint64_t through = request_number_or(request, KEY_THROUGH, NO_CELL);
    *query = (struct query){request->lexicon, board, request->rules, wants, (uint32_t)through};
    if (!reply_take_board(request, board))
        return false;
    return !request_has(request, KEY_THROUGH) || through < board->cell_count ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "through takes a number from 0 to %u, not \"%.*s\"", board->cell_count - 1,
                SHOWN(request_text(request, KEY_THROUGH)));
}

bool reply_take_board(struct request *request, struct board *board)
{
    board_init(board, &request->lexicon->base->folding, request->rules,
               request->context->workspace);
    if (!board_parse_shaped(board, request->first, request_text(request, KEY_MASK),
                            request->limits->board_cells, request->error))
        return false;
    if (request_number(request, KEY_ECHO)) {
        reply_add_board(request->out, board);
        buffer_add_byte(request->out, '\n');
    }
    return true;
}

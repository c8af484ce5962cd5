#include "daemon/verbs/reply.h"

enum { USUAL_SPELLING_BYTES = 16, MOVE_BYTES = 12, SMALL_NUMBERS = 100 };

/* Small numbers are most of a solution's text. Each comes from here, with a comma after it. */
static const struct item {
    char text[3];
    uint8_t size;
} items[SMALL_NUMBERS] = {
#define TEN_ITEMS(tens, size)                                                                      \
    {tens "0,", size}, {tens "1,", size}, {tens "2,", size}, {tens "3,", size}, {tens "4,", size}, \
        {tens "5,", size}, {tens "6,", size}, {tens "7,", size}, {tens "8,", size},                \
    {                                                                                              \
        tens "9,", size                                                                            \
    }
    TEN_ITEMS("", 2),  TEN_ITEMS("1", 3), TEN_ITEMS("2", 3), TEN_ITEMS("3", 3), TEN_ITEMS("4", 3),
    TEN_ITEMS("5", 3), TEN_ITEMS("6", 3), TEN_ITEMS("7", 3), TEN_ITEMS("8", 3), TEN_ITEMS("9", 3)};

static inline char *write_small_item(char *at, size_t number)
{
    memcpy(at, &items[number], sizeof *items);
    return at + items[number].size;
}

static inline char *write_item(char *at, uint64_t number)
{
    if (!UNLIKELY(number >= SMALL_NUMBERS))
        return write_small_item(at, number);
    at = number_write(at, number);
    *at = ',';
    return at + 1;
}

#define WRITE_TEXT(at, text) ((char *)memcpy(at, text, sizeof(text) - 1) + sizeof(text) - 1)

/* Returns the end. On a small board, no cell's number needs a look. */
ALWAYS_INLINE char *write_path(char *at, const struct path *path, bool is_small)
{
    at = WRITE_TEXT(at, " path=");
    for (const struct move *move = path->moves, *end = move + path->count; move < end; move++)
        at = is_small ? write_small_item(at, move->cell) : write_item(at, move->cell);
    return at - 1;
}

/* The text of each two cells of a packed path. */
static struct pair {
    char text[7];
    uint8_t size;
} pairs[PACKED_CELLS * PACKED_CELLS];

__attribute__((constructor)) static void fill_pairs(void)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *text = pairs[i].text;
        text = write_small_item(write_small_item(text, i % PACKED_CELLS), i / PACKED_CELLS);
        pairs[i].size = (uint8_t)(text - pairs[i].text);
    }
}

/* An odd path ends with a "0," too many, which is taken back. */
static inline char *write_packed_path(char *at, uint64_t cells, uint32_t count)
{
    at = WRITE_TEXT(at, " path=");
    for (uint32_t left = (count + 1) / 2; left; left--, cells >>= 2 * PACKED_BITS) {
        const struct pair *pair = &pairs[cells % COUNT_OF(pairs)];
        memcpy(at, pair, sizeof *pair);
        at += pair->size;
    }
    return at - 1 - count % 2 * strlen("0,");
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
    if (!path_is_packed(path))
        add_letters(out, board, path);
    if (board->has_gems)
        wire_add_number(out, FIELD_GEMS, path->gems);
}

void reply_add_path(struct buffer *out, const struct board *board, const struct path *path)
{
    char *end = write_path(buffer_reserve(out, 16 + path->count * MOVE_BYTES), path, false);
    out->size = (size_t)(end - out->data);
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

/* What the lines of one reply have in common. */
struct line_form {
    char lead[16]; /* the tag and a space */
    size_t lead_size;
    const struct lexicon *tiers; /* or NULL */
    bool is_small;
};

/* Writes a word's line, but for the notes on its path and the line end. */
ALWAYS_INLINE char *write_word(char *at, const struct line_form *form, const struct hit *hit)
{
    const struct word *word = hit->word;
    const size_t size = word->size;
    at = (char *)memcpy(at, form->lead, sizeof form->lead) + form->lead_size;
    memcpy(at, word->spelling, USUAL_SPELLING_BYTES);
    if (UNLIKELY(size > USUAL_SPELLING_BYTES))
        memcpy(at, word->spelling, size);
    at = write_item(WRITE_TEXT(at + size, " score="), hit->path.score) - 1;
    if (path_is_packed(&hit->path))
        at = write_packed_path(at, path_packed_cells(&hit->path), hit->path.count);
    else if (form->is_small)
        at = write_path(at, &hit->path, true);
    else
        at = write_path(at, &hit->path, false);
    if (form->tiers)
        at = write_small_item(WRITE_TEXT(at, " tier="), lexicon_tier(form->tiers, word)) - 1;
    return at;
}

void reply_add_words(struct buffer *out, const char *tag, const struct query *query,
                     const struct hit *hits, size_t count)
{
    enum { LINE_BYTES = SPELLING_BYTES_MAX + 96 + WORD_LETTERS_MAX * MOVE_BYTES };
    const struct board *board = query->board;
    const bool has_notes = board->has_gems || query->rules->swaps || board->has_wildcards;
    struct line_form form = {.lead_size = strlen(tag) + 1,
                             .tiers = lexicon_tier_count(query->lexicon) ? query->lexicon : NULL,
                             .is_small = board->cell_count <= SMALL_NUMBERS};
    assert(form.lead_size <= sizeof form.lead);
    memset(form.lead, ' ', sizeof form.lead);
    memcpy(form.lead, tag, form.lead_size - 1);
    for (const struct hit *hit = hits, *end = count ? hits + count : hits; hit != end;) {
        /* The place is kept in a variable for as long as the lines are plain and there is room. */
        char *at = buffer_reserve(out, LINE_BYTES);
        const char *last_start = out->data + out->capacity - LINE_BYTES;
        for (;; *at++ = '\n', hit++) {
            at = write_word(at, &form, hit);
            if (UNLIKELY(has_notes || *word_others(hit->word) || hit + 1 == end ||
                         at >= last_start))
                break;
        }
        out->size = (size_t)(at - out->data);
        if (has_notes)
            reply_add_path_notes(out, board, &hit->path);
        reply_add_others(out, hit->word);
        buffer_add_byte(out, '\n');
        hit++;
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

#include "daemon/server/reply.h"

/* A path's digits are most of a solution's text, so those of small cells come from a table. */
#define DIGITS(n)                                                                      \
    {                                                                                  \
        {(n) < 10 ? '0' + (n) : '0' + (n) / 10, (n) < 10 ? ',' : '0' + (n) % 10, ','}, \
            (n) < 10 ? 2 : 3                                                           \
    }
#define TEN(n)                                                                     \
    DIGITS(n), DIGITS((n) + 1), DIGITS((n) + 2), DIGITS((n) + 3), DIGITS((n) + 4), \
        DIGITS((n) + 5), DIGITS((n) + 6), DIGITS((n) + 7), DIGITS((n) + 8), DIGITS((n) + 9)

static const struct {
    char text[3];
    uint8_t size;
} small_numbers[100] = {TEN(0),  TEN(10), TEN(20), TEN(30), TEN(40),
                        TEN(50), TEN(60), TEN(70), TEN(80), TEN(90)};

enum { MOVE_BYTES = 12 };

/* Writes a number and a comma. */
static inline char *write_item(char *at, uint64_t number)
{
    if (UNLIKELY(number >= COUNT_OF(small_numbers))) {
        at = number_write(at, number);
        *at = ',';
        return at + 1;
    }
    memcpy(at, &small_numbers[number], sizeof small_numbers[number]);
    return at + small_numbers[number].size;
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

void reply_add_path(struct buffer *out, const struct board *board, const struct path *path)
{
    bool has_letters = false;
    char *end = write_path(buffer_reserve(out, 16 + path->count * MOVE_BYTES), path, &has_letters);
    out->size = (size_t)(end - out->data);
    if (has_letters)
        add_letters(out, board, path);
}

void reply_add_others(struct buffer *out, const struct word *word)
{
    if (*word_others(word))
        wire_add_field(out, "also", span_of(word_others(word)));
}

void reply_add_hits(struct buffer *out, const char *tag, const struct board *board,
                    const struct hit *hits, size_t count)
{
    char lead[16];
    size_t lead_size = strlen(tag) + 1;
    memset(lead, ' ', sizeof lead);
    memcpy(lead, tag, lead_size - 1);
    for (size_t i = 0; i < count; i++) {
        const struct word *word = hits[i].word;
        bool has_letters = false;
        char *at = buffer_reserve(out, SPELLING_BYTES_MAX + 96 + hits[i].path.count * MOVE_BYTES);
        at = (char *)memcpy(at, lead, sizeof lead) + lead_size;
        memcpy(at, word->spelling, WORDS_PADDING);
        if (UNLIKELY(word->size > WORDS_PADDING))
            memcpy(at, word->spelling, word->size);
        at = WRITE_TEXT(at + word->size, " score=");
        at = write_path(write_item(at, hits[i].path.score) - 1, &hits[i].path, &has_letters);
        out->size = (size_t)(at - out->data);
        if (UNLIKELY(has_letters))
            add_letters(out, board, &hits[i].path);
        if (UNLIKELY(*word_others(word)))
            reply_add_others(out, word);
        buffer_add_byte(out, '\n');
    }
}

void reply_add_totals(struct buffer *out, const struct solution *solution)
{
    buffer_add_text(out, "ok");
    wire_add_number(out, "score", solution->score);
    wire_add_number(out, "words", solution->count);
    wire_add_field(out, "longest",
                   solution->longest ? word_spelling(solution->longest) : span_of(""));
}

void reply_add_board(struct buffer *out, const struct board *board)
{
    buffer_add_text(out, "board ");
    board_print(board, out);
    wire_add_number(out, "rows", board->rows);
    wire_add_number(out, "columns", board->columns);
}

bool reply_take_board(struct request *request, struct board *board)
{
    bool echoes = false;
    if (!request_boolean(request, "echo", &echoes) || !request_board(request, board))
        return false;
    if (echoes) {
        reply_add_board(request->out, board);
        buffer_add_byte(request->out, '\n');
    }
    return true;
}

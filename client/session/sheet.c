#include "client/session/sheet.h"

#include "client/output/sheet_html.h"
#include "common/base/whole_file.h"
#include "common/text/notation.h"

static bool check_sides(const struct sheet *sheet, size_t rows, size_t columns)
{
    return size_max(rows, columns) <= SHEET_SIDE_MAX ||
           FAIL(&sheet->client->error, ERROR_TOO_LARGE,
                "a board on a sheet has at most %d rows and %d columns", SHEET_SIDE_MAX,
                SHEET_SIDE_MAX);
}

static bool check_count(const struct sheet *sheet, size_t count)
{
    return count <= SHEET_BOARDS_MAX || FAIL(&sheet->client->error, ERROR_TOO_LARGE,
                                             "a sheet holds at most %d boards", SHEET_BOARDS_MAX);
}

bool sheet_open(struct sheet *sheet, struct client *client)
{
    uint64_t count = 0;
    uint32_t rows = 0;
    uint32_t columns = 0;
    *sheet = (struct sheet){.client = client, .path = client_option(client, OPTION_SHEET)};
    span_to_shape(span_or_none(client_option(client, KEY_SIZE)), &rows, &columns);
    return !sheet->path ||
           (options_number(&client->options, OPTION_COUNT, &count, &client->error) &&
            check_count(sheet, count) && check_sides(sheet, rows, columns) &&
            sheet_may_hold(sheet, span_or_none(client_option(client, KEY_FIXED))));
}

bool sheet_may_hold(const struct sheet *sheet, struct span wire)
{
    if (!sheet->path)
        return true;
    const size_t cells = notation_count_tiles(wire) - span_count(wire, '/');
    return check_sides(sheet, 1, (cells + SHEET_SIDE_MAX - 1) / SHEET_SIDE_MAX);
}

static bool has_given_words(const struct sheet *sheet)
{
    return sheet->client->command->verb == VERB_FIT;
}

bool sheet_add(struct sheet *sheet, struct span lines)
{
    struct reply_line board;
    if (!sheet->path || !reply_find(lines, "board", &board))
        return true;
    if (!check_count(sheet, sheet->count + 1) ||
        !check_sides(sheet, wire_number(board.fields, FIELD_ROWS),
                     wire_number(board.fields, FIELD_COLUMNS)))
        return false;
    if (has_given_words(sheet))
        buffer_add_span(&sheet->boards, lines);
    else
        buffer_printf(&sheet->boards, "board %.*s\n", WHOLE(board.name));
    buffer_add_byte(&sheet->boards, '\0');
    sheet->count++;
    return true;
}

static bool ask_rules(struct client *client, struct rules *rules)
{
    struct reply reply;
    rules_init(rules);
    buffer_add_span(&client->link.requests, verb_table[VERB_RULES].name);
    if (!client_call(client, &reply))
        return false;
    for (struct reply_line line; reply_next_tagged(&reply.lines, "rule", &line);) {
        const enum key_id id = rules_find_key(line.name);
        if (id != NUMBER_OF_KEYS &&
            !rules_set(rules, id, wire_field(line.fields, FIELD_VALUE), &client->error))
            return false;
    }
    return true;
}

/* The request sees the words of every tier, whatever the connection's max_tier. */
static void start_request(struct client *client, enum verb verb, struct span board)
{
    struct buffer *request = &client->link.requests;
    buffer_printf(request, "%.*s %.*s", WHOLE(verb_table[verb].name), WHOLE(board));
    if (client_option(client, KEY_MAX_TIER))
        wire_add_key_number(request, KEY_MAX_TIER, UINT32_MAX);
    if (client_option(client, KEY_THROUGH))
        wire_add_key(request, KEY_THROUGH, span_of(client_option(client, KEY_THROUGH)));
}

/* The rules count letters after folding, which a word's spelling does not show. So the words, which
 * are in order of length, get their lengths from the counts of a summary. */
static bool ask_lengths(struct client *client, struct span board, struct word_list *list)
{
    struct reply reply;
    uint64_t length = 0;
    size_t left = list->count;
    start_request(client, VERB_SUMMARY, board);
    if (!client_call(client, &reply))
        return false;
    if (wire_number(reply.fields, FIELD_WORDS) != list->count)
        return FAIL(&client->error, ERROR_DICT_CHANGED, "the dictionary has changed meanwhile");
    for (struct reply_line line;
         reply_next_tagged(&reply.lines, "length", &line) && span_to_number(line.name, &length);)
        for (uint64_t count = wire_number(line.fields, FIELD_WORDS); count && left; count--)
            list->words[--left].length = length;
    return true;
}

/* Finds the words of a puzzle, and keeps their lines in `storage`. `room` is how many more words
 * the sheet holds. */
static bool solve(struct client *client, struct puzzle *puzzle, struct buffer *storage,
                  size_t *room)
{
    struct reply reply;
    struct reply_line board;
    uint64_t last_tier = 1;
    if (client_option(client, KEY_MAX_TIER) &&
        !options_number(&client->options, KEY_MAX_TIER, &last_tier, &client->error))
        return false;
    reply_find(puzzle->lines, "board", &board);
    start_request(client, VERB_SOLVE, board.name);
    wire_add_key(&client->link.requests, KEY_ECHO, span_of("true"));
    wire_add_key(&client->link.requests, KEY_SORT, span_of("length"));
    wire_add_key_number(&client->link.requests, KEY_TOP, *room);
    if (!client_call(client, &reply))
        return false;
    if (wire_number(reply.fields, FIELD_WORDS) > *room)
        return FAIL(&client->error, ERROR_TOO_LARGE, "a sheet holds at most %d words in all",
                    SHEET_WORDS_MAX);
    storage->size = 0;
    buffer_add_span(storage, reply.lines);
    puzzle->lines = buffer_span(storage);
    puzzle->words = word_list_read(puzzle->lines, "word");
    *room -= size_min(*room, puzzle->words.count);
    if (!ask_lengths(client, board.name, &puzzle->words))
        return false;
    puzzle->bonus = word_list_take_rarer(&puzzle->words, last_tier);
    return true;
}

static bool add_puzzles(const struct sheet *sheet, const struct sheet_plan *plan,
                        struct buffer *pages, struct buffer *answers)
{
    struct span boards = buffer_span(&sheet->boards);
    struct buffer storage = {0};
    size_t room = SHEET_WORDS_MAX;
    bool ok = true;
    for (size_t number = 1; ok && number <= sheet->count; number++) {
        struct puzzle puzzle = {.number = number, .lines = span_cut(&boards, '\0')};
        if (has_given_words(sheet))
            puzzle.words = word_list_read(puzzle.lines, NULL);
        else
            ok = solve(sheet->client, &puzzle, &storage, &room);
        if (ok) {
            sheet_html_add_page(pages, plan, &puzzle);
            sheet_html_add_answer(answers, plan, &puzzle);
        }
        word_list_free(&puzzle.words);
        word_list_free(&puzzle.bonus);
    }
    buffer_free(&storage);
    return ok;
}

bool sheet_save(struct sheet *sheet)
{
    if (!sheet->path)
        return true;
    struct client *client = sheet->client;
    struct rules rules;
    struct sheet_plan plan = {.rules = &rules,
                              .count = sheet->count,
                              .seed = client_option(client, KEY_SEED),
                              .has_span = client_option(client, KEY_SPAN),
                              .through = UINT64_MAX};
    if (has_given_words(sheet))
        plan.kind = client_option(client, KEY_COVER) ? PUZZLE_COVER : PUZZLE_GIVEN_WORDS;
    if (sheet->count == 0)
        return FAIL(&client->error, ERROR_BAD_BOARD, "there is no board for the sheet");
    if (client_option(client, KEY_THROUGH) &&
        !options_number(&client->options, KEY_THROUGH, &plan.through, &client->error))
        return false;
    struct buffer html = {0};
    struct buffer answers = {0};
    sheet_html_start(&html, &plan);
    if (ask_rules(client, &rules) && add_puzzles(sheet, &plan, &html, &answers)) {
        sheet_html_start_answers(&html);
        buffer_add_span(&html, buffer_span(&answers));
        sheet_html_end(&html);
        sheet->is_saved = whole_file_write(sheet->path, buffer_span(&html), 0666, &client->error);
    }
    buffer_free(&html);
    buffer_free(&answers);
    return sheet->is_saved;
}

void sheet_free(struct sheet *sheet)
{
    if (sheet->count && !sheet->is_saved)
        output_remark(&sheet->client->output, "%s is not written", sheet->path);
    buffer_free(&sheet->boards);
}

#include "client/sheets/sheet.h"

#include "client/sheets/sheet_html.h"
#include "client/sheets/sheet_rules.h"
#include "common/base/whole_file.h"
#include "common/text/notation.h"

#include <fnmatch.h>
#include <strings.h>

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
    if (!sheet->path && client_option(client, OPTION_TITLE))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "--title goes with --sheet");
    if (sheet->path && fnmatch("*.pdf", sheet->path, FNM_CASEFOLD) == 0)
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "a sheet is HTML: name it .html, and print that to PDF from a browser");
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

static void remark_on_repeat(struct sheet *sheet, struct span board)
{
    struct reply_line earlier;
    for (struct span rest = buffer_span(&sheet->boards); rest.size && !sheet->has_repeat;) {
        if (reply_find(span_cut(&rest, '\0'), "board", &earlier) &&
            span_equal(earlier.name, board)) {
            sheet->has_repeat = true;
            output_remark(&sheet->client->output, "puzzle %zu has the board of an earlier one",
                          sheet->count + 1);
        }
    }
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
    if (client_option(sheet->client, OPTION_COUNT))
        remark_on_repeat(sheet, board.name);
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
    return rules_check_served(rules, SHEET_RULES, "a sheet", &client->error);
}

static bool was_asked_for(const struct client *client, struct span word)
{
    const char *value = NULL;
    for (size_t at = 0; (value = options_next(&client->options, KEY_CONTAINS, &at));)
        for (struct span rest = span_of(value), one; wire_next_item(&rest, &one);)
            if (one.size == word.size && strncasecmp(one.data, word.data, word.size) == 0)
                return true;
    return false;
}

/* A board that the user gave may spell anything, and so may the tiles of a word to contain. */
static void drop_offensive_words(const struct client *client, struct word_list *list)
{
    const size_t count = list->count;
    if (options_is_off(&client->options, OPTION_CLEAN) ||
        options_is_off(&client->options, KEY_CLEAN))
        return;
    list->count = 0;
    for (const struct listed_word *word = list->words; word < list->words + count; word++) {
        if (!word_is_offensive(&word->line) || was_asked_for(client, word->line.name))
            list->words[list->count++] = *word;
    }
}

/* Finds the words of a puzzle, and keeps their lines in `storage`. `room` is how many more words
 * the sheet holds. */
static bool solve(struct client *client, struct puzzle *puzzle, struct buffer *storage,
                  size_t *room)
{
    struct reply reply;
    struct buffer *request = &client->link.requests;
    struct reply_line board;
    uint64_t last_tier = 1;
    if (client_option(client, KEY_MAX_TIER) &&
        !options_number(&client->options, KEY_MAX_TIER, &last_tier, &client->error))
        return false;
    reply_find(puzzle->lines, "board", &board);
    buffer_printf(request, "solve %.*s echo=true sort=length", WHOLE(board.name));
    wire_add_key_number(request, KEY_TOP, *room);
    if (client_option(client, KEY_MAX_TIER)) /* the later tiers are the bonus */
        wire_add_key_number(request, KEY_MAX_TIER, UINT32_MAX);
    if (client_option(client, KEY_THROUGH))
        wire_add_key(request, KEY_THROUGH, span_of(client_option(client, KEY_THROUGH)));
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
    drop_offensive_words(client, &puzzle->words);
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
                              .title = client_option(client, OPTION_TITLE),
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
    const bool has_rules = ask_rules(client, &rules);
    if (has_rules)
        sheet_html_start(&html, &plan);
    if (has_rules && add_puzzles(sheet, &plan, &html, &answers)) {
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

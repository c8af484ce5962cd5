#include "client/sheets/sheet_html.h"

#include "client/sheets/markup.h"
#include "client/sheets/sheet_rules.h"
#include "client/sheets/svg.h"

/* In millimetres. Within its margins, A4 is 180 wide, and Letter is 249 high. */
enum { PAGE_WIDTH = 178, BOARD_HEIGHT = 145, BOARD_HEIGHT_LEAST = 100, TILE = 26 };
/* For the board and the given words; and a line of those, which is lower in a long list. */
enum { LIST_ROOM = 188, LIST_LINE = 7, LONG_LIST_LINE = 4 };
enum { ANSWER_WIDTH = 44, ANSWER_WIDTH_MOST = 110, ANSWER_TILE = 9, ANSWER_TILE_LEAST = 5 };
enum { PATHS_TILE = 14, GRID_TILE = 13, KEY_WIDTH = 84, KEY_HEIGHT = 100 };
enum { COPY_WIDTH = 31, SMALL_COPY_WIDTH = 17, WIDE_KEY_HEIGHT = 200 };

/* Past these, answers are not each drawn on a copy of the board. */
enum {
    COPIED_CELLS_MAX = 64,
    SMALL_CELLS_MAX = 25,
    COPIED_WORDS_MAX = 80,
    COPIED_PUZZLES_MAX = 50
};

/* A word search of more columns has a page's width for its answers. */
enum { KEY_COLUMNS_MAX = 18 };

enum { SHORT_LIST_WORDS = 28, LIST_COLUMNS = 4, LONG_LIST_COLUMNS = 6 };

/* An answer with more words than this may start on the page of the one before, and run on. */
enum { UNBROKEN_WORDS_MAX = 500, WRITING_LINES = 20 };

static const char style[] =
    "@page{margin:15mm}\n"
    "body{font:11pt/1.35 Helvetica,Arial,sans-serif;color:#1c2430;background:#fff;"
    "max-width:180mm;margin:0 auto}\n"
    "h1{font-size:20pt;margin:0 0 3mm}h2{font-size:13pt;margin:0 0 1mm}"
    "h3{font-size:10.5pt;margin:2mm 0 .5mm}h1,h2,h3{break-after:avoid}\n"
    "p{margin:0 0 2mm}ul{list-style:none;margin:0;padding:0}li{overflow-wrap:anywhere}\n"
    "figure{margin:0;max-width:100%}svg{display:block}text{unicode-bidi:plaintext}"
    ".ruler,small{color:#566070;fill:#566070;font-weight:normal}\n"
    ".puzzle{display:flex;flex-direction:column;min-height:243mm;break-after:page}\n"
    ".puzzle h1{display:flex;justify-content:space-between;align-items:baseline;gap:8mm;"
    "overflow-wrap:anywhere}\n"
    ".puzzle h1 small{font-size:9pt}\n"
    ".name{display:flex;gap:2mm;margin:1mm 0 5mm}"
    ".name span{flex:1;border-bottom:.25mm solid}\n"
    ".puzzle figure{margin:0 auto 5mm}.rules{font-size:9.5pt}\n"
    ".counts{display:flex;flex-wrap:wrap;gap:1.5mm;margin:1mm 0 3mm}\n"
    ".counts li{border:.25mm solid #9aa3af;border-radius:1.5mm;padding:1mm 2mm;text-align:center;"
    "font-size:9pt}.counts b{display:block;font-size:14pt}\n"
    ".given{columns:4;column-gap:3mm;margin:1mm 0 0;font-size:12pt;line-height:7mm}\n"
    ".given li::before{content:'';display:inline-block;width:3mm;height:3mm;"
    "border:.25mm solid;margin-inline-end:2mm}\n"
    ".given.long{columns:6;column-gap:1mm;font-size:9pt;line-height:4mm}"
    ".long li::before{width:2mm;height:2mm;margin-inline-end:1mm}\n"
    ".lines{flex:1;position:relative}\n"
    ".lines div{position:absolute;inset:0;display:flex;flex-flow:column wrap;overflow:hidden}\n"
    ".lines hr{width:100%;margin:9mm 0 0;border:0;border-top:.2mm solid #b6bcc6}\n"
    ".answer{display:flow-root;font-size:9.5pt;border-top:.3mm solid #9aa3af;padding:3mm 0}\n"
    ".short{break-inside:avoid}.answer figure{float:right;margin:0 0 2mm 4mm}\n"
    ".group{margin:0 0 .7mm}.group li{display:inline-block;margin-inline-end:.35em}\n"
    ".group .label{font-weight:bold}.bonus .group{font-style:italic}\n"
    ".bonus .label{font-style:normal}.paths b{flex:none;min-width:22mm}"
    ".paths li{display:flex;gap:1mm}.paths li small{font-size:inherit}\n"
    ".copies{display:flex;flex-wrap:wrap;gap:2mm 4.5mm}.copies li{width:31mm;text-align:center}\n"
    ".copies.small{clear:both;gap:1mm 2.5mm;font-size:8pt}.small "
    "li{width:17mm;break-inside:avoid}\n"
    ".copies small{display:block}.copies figure,.key figure{float:none;margin:0 auto}\n"
    ".key{display:inline-block;width:49%;vertical-align:top;border:0}"
    ".key.wide{width:100%}.key h2{text-align:center}\n"
    "@media screen{body{padding:10mm}.puzzle{min-height:0;margin-bottom:20mm}}\n";

static const char *title_of(const struct sheet_plan *plan)
{
    if (plan->title)
        return plan->title;
    return plan->rules->directions ? "Word search" : "Word puzzle";
}

/* Free it afterwards. */
static struct picture picture_of(const struct sheet_plan *plan, const struct puzzle *puzzle)
{
    struct picture board;
    picture_read(&board, puzzle->lines);
    board.is_grid = board.is_straight = plan->rules->directions;
    return board;
}

void sheet_html_start(struct buffer *out, const struct sheet_plan *plan)
{
    buffer_printf(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width\">\n"
                       "<title>");
    markup_add_text(out, span_of(title_of(plan)));
    buffer_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", style);
}

/* The board is as large as `tile`, `width` and `height` allow, all in millimetres. */
static void add_figure(struct buffer *out, const struct picture *picture, size_t tile, size_t width,
                       size_t height)
{
    width = size_min(size_min(width, tile * picture->columns),
                     height * picture->columns / picture->rows);
    buffer_printf(out, "<figure style=\"width:%zumm\">\n", width);
    svg_add_figure(out, picture);
    buffer_add_text(out, "</figure>\n");
}

static uint64_t total_score(const struct word_list *list)
{
    uint64_t score = 0;
    for (size_t i = 0; i < list->count; i++)
        score += list->words[i].score;
    return score;
}

static void add_counts(struct buffer *out, const struct word_list *list)
{
    size_t longest = 0;
    for (size_t i = 0; i < list->count; i++)
        longest = size_max(longest, list->words[i].length);
    buffer_add_text(out, "<ul class=\"counts\">\n");
    for (size_t length = 1; length <= longest; length++) {
        size_t count = 0;
        for (size_t i = 0; i < list->count; i++)
            count += list->words[i].length == length;
        if (count)
            buffer_printf(out, "<li><b>%zu</b> of %zu letter%s</li>\n", count, length,
                          plural(length));
    }
    buffer_add_text(out, "</ul>\n");
}

static void add_given_words(struct buffer *out, const struct word_list *list)
{
    buffer_printf(out, "<ul class=\"given%s\" dir=\"auto\">\n",
                  list->count > SHORT_LIST_WORDS ? " long" : "");
    for (size_t i = 0; i < list->count; i++) {
        struct buffer spellings = {0};
        word_add_spellings(&spellings, &list->words[i].line);
        buffer_add_text(out, "<li>");
        markup_add_text(out, buffer_span(&spellings));
        buffer_add_text(out, "</li>\n");
        buffer_free(&spellings);
    }
    buffer_add_text(out, "</ul>\n");
}

static void add_task(struct buffer *out, const struct sheet_plan *plan, const struct puzzle *puzzle)
{
    const size_t count = puzzle->words.count;
    const size_t bonus = puzzle->bonus.count;
    const uint64_t score = total_score(&puzzle->words);
    buffer_printf(out, "<h2>Find %zu %sword%s", count, bonus ? "common " : "", plural(count));
    if (plan->kind == PUZZLE_ALL_WORDS)
        buffer_printf(out, ", worth %ju point%s", (uintmax_t)score, plural(score));
    buffer_add_text(out, "</h2>\n");
    if (plan->kind != PUZZLE_GIVEN_WORDS)
        add_counts(out, &puzzle->words);
    if (bonus)
        buffer_printf(out, "<p>The board also has %zu rarer word%s, for a bonus.</p>\n", bonus,
                      plural(bonus));
}

static void add_rules(struct buffer *out, const struct sheet_plan *plan,
                      const struct picture *board)
{
    struct buffer text = {0};
    sheet_rules_add_moves(&text, plan->rules, board);
    if (plan->kind == PUZZLE_COVER)
        buffer_add_text(&text, "Every tile is in exactly one word, and no two words cross. ");
    if (plan->has_span)
        buffer_add_text(&text, "One word touches two opposite sides of the board. ");
    if (plan->through != UINT64_MAX)
        buffer_printf(&text, "Every word must use the tile in row %ju, column %ju. ",
                      (uintmax_t)(plan->through / board->columns + 1),
                      (uintmax_t)(plan->through % board->columns + 1));
    if (plan->kind == PUZZLE_ALL_WORDS)
        sheet_rules_add_scoring(&text, plan->rules, board);
    buffer_add_text(out, "<p class=\"rules\">");
    markup_add_text(out, buffer_span(&text));
    buffer_add_text(out, "</p>\n");
    buffer_free(&text);
}

/* A long list of words takes room from the board, to stay on its page. */
static size_t board_height(const struct sheet_plan *plan, const struct puzzle *puzzle)
{
    const size_t listed = plan->kind == PUZZLE_GIVEN_WORDS ? puzzle->words.count : 0;
    const size_t list_height =
        listed > SHORT_LIST_WORDS
            ? (listed + LONG_LIST_COLUMNS - 1) / LONG_LIST_COLUMNS * LONG_LIST_LINE
            : (listed + LIST_COLUMNS - 1) / LIST_COLUMNS * LIST_LINE;
    return size_min(BOARD_HEIGHT,
                    LIST_ROOM - size_min(list_height, LIST_ROOM - BOARD_HEIGHT_LEAST));
}

static void add_heading(struct buffer *out, const struct sheet_plan *plan,
                        const struct puzzle *puzzle)
{
    const bool is_numbered = plan->count > 1;
    buffer_add_text(out, "<h1>");
    if (is_numbered && !plan->title) {
        buffer_printf(out, "Puzzle %zu", puzzle->number);
    } else {
        buffer_add_text(out, "<span dir=\"auto\">");
        markup_add_text(out, span_of(title_of(plan)));
        buffer_add_text(out, "</span>");
    }
    if (plan->seed || (is_numbered && plan->title)) {
        buffer_add_text(out, " <small>");
        if (is_numbered && plan->title)
            buffer_printf(out, "Puzzle %zu%s", puzzle->number, plan->seed ? ", " : "");
        if (plan->seed) {
            buffer_add_text(out, "seed <span dir=\"auto\">");
            markup_add_text(out, span_of(plan->seed));
            buffer_add_text(out, "</span>");
        }
        buffer_add_text(out, "</small>");
    }
    buffer_add_text(out, "</h1>\n<p class=\"name\">Name <span></span></p>\n");
}

void sheet_html_add_page(struct buffer *out, const struct sheet_plan *plan,
                         const struct puzzle *puzzle)
{
    struct picture board = picture_of(plan, puzzle);
    board.has_rulers = plan->through != UINT64_MAX;
    buffer_add_text(out, "<section class=\"puzzle\">\n");
    add_heading(out, plan, puzzle);
    add_figure(out, &board, board.is_grid ? GRID_TILE : TILE, PAGE_WIDTH,
               board_height(plan, puzzle));
    add_task(out, plan, puzzle);
    add_rules(out, plan, &board);
    if (plan->kind == PUZZLE_GIVEN_WORDS) {
        add_given_words(out, &puzzle->words);
    } else {
        /* The style shows as many of these as the page has room for. */
        buffer_add_text(out, "<div class=\"lines\"><div>");
        for (size_t i = 0; i < WRITING_LINES; i++)
            buffer_add_text(out, "<hr>");
        buffer_add_text(out, "</div></div>\n");
    }
    buffer_add_text(out, "</section>\n");
    picture_free(&board);
}

void sheet_html_start_answers(struct buffer *out)
{
    buffer_add_text(out, "<h1>Answers</h1>\n");
}

/* Ends a list item with a word as the element `tag`, and in small print `note` and the word's
 * stand-ins. It empties `note`. */
static void add_word(struct buffer *out, const char *tag, const struct listed_word *word,
                     size_t columns, struct buffer *note)
{
    struct buffer spellings = {0};
    word_add_spellings(&spellings, &word->line);
    word_add_stand_ins(note, &word->line, columns);
    buffer_printf(out, "<%s>", tag);
    markup_add_text(out, buffer_span(&spellings));
    buffer_printf(out, "</%s>", tag);
    if (note->size) {
        buffer_add_text(out, " <small dir=\"ltr\">");
        markup_add_text(out, buffer_span(note));
        buffer_add_text(out, "</small>");
    }
    buffer_add_text(out, "</li>\n");
    buffer_free(&spellings);
    note->size = 0;
}

/* Words of one length. If they all score alike, the label says so once. */
static void add_group(struct buffer *out, const struct listed_word *words, size_t count,
                      size_t columns)
{
    struct buffer note = {0};
    bool is_alike = true;
    for (size_t i = 0; i < count; i++)
        is_alike &= words[i].score == words->score;
    buffer_printf(out,
                  "<ul class=\"group\" dir=\"auto\"><li class=\"label\" dir=\"ltr\">%zu letter%s",
                  words->length, plural(words->length));
    if (is_alike)
        buffer_printf(out, ", %ju point%s", (uintmax_t)words->score, plural(words->score));
    buffer_add_text(out, "</li>\n");
    for (size_t i = 0; i < count; i++) {
        if (!is_alike)
            buffer_add_number(&note, words[i].score);
        buffer_add_text(out, "<li>");
        add_word(out, "span", &words[i], columns, &note);
    }
    buffer_add_text(out, "</ul>\n");
    buffer_free(&note);
}

static void add_groups(struct buffer *out, const struct word_list *list, const char *class,
                       const char *kind)
{
    const uint64_t score = total_score(list);
    buffer_printf(out, "<div class=\"%s\">\n<h3>%zu %sword%s, %ju point%s</h3>\n", class,
                  list->count, kind, plural(list->count), (uintmax_t)score, plural(score));
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        while (end < list->count && list->words[end].length == list->words[first].length)
            end++;
        add_group(out, list->words + first, end - first, list->columns);
    }
    buffer_add_text(out, "</div>\n");
}

static void add_paths(struct buffer *out, const struct word_list *list, const struct picture *board)
{
    struct buffer note = {0};
    buffer_add_text(out, "<ul class=\"paths\">\n");
    for (const struct listed_word *word = list->words; word < list->words + list->count; word++) {
        picture_add_route(&note, board, wire_field(word->line.fields, FIELD_PATH), false);
        buffer_add_byte(&note, ' ');
        buffer_add_text(out, "<li>");
        add_word(out, "b", word, list->columns, &note);
    }
    buffer_add_text(out, "</ul>\n<p><small>r2c3 is row 2, column 3.</small></p>\n");
    buffer_free(&note);
}

static void mark_words(struct picture *board, const struct word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        picture_add_path(board, &list->words[i].line);
}

/* Paths that turn and share tiles would be a tangle on one board, so each has a small copy. */
static void add_copies(struct buffer *out, const struct sheet_plan *plan,
                       const struct puzzle *puzzle)
{
    const struct word_list *list = &puzzle->words;
    struct buffer note = {0};
    const bool is_small = plan->kind == PUZZLE_ALL_WORDS;
    const size_t width = is_small ? SMALL_COPY_WIDTH : COPY_WIDTH;
    buffer_printf(out, "<ul class=\"copies%s\">\n", is_small ? " small" : "");
    for (const struct listed_word *word = list->words; word < list->words + list->count; word++) {
        struct picture copy = picture_of(plan, puzzle);
        copy.is_grid = true;
        picture_add_path(&copy, &word->line);
        buffer_add_text(out, "<li>");
        add_figure(out, &copy, ANSWER_TILE, width, width);
        if (copy.has_jumps) /* which a stroke cannot show */
            picture_add_route(&note, &copy, wire_field(word->line.fields, FIELD_PATH), false);
        add_word(out, "b", word, list->columns, &note);
        picture_free(&copy);
    }
    buffer_add_text(out, "</ul>\n");
    buffer_free(&note);
}

static void add_answer_heading(struct buffer *out, const struct sheet_plan *plan,
                               const struct puzzle *puzzle)
{
    if (plan->count > 1)
        buffer_printf(out, "<h2>Puzzle %zu</h2>\n", puzzle->number);
    if (word_lines_have_stand_ins(puzzle->lines))
        buffer_add_text(out, "<p><small>" WORD_STAND_IN_LEGEND "</small></p>\n");
}

static void add_all_words(struct buffer *out, const struct sheet_plan *plan,
                          const struct puzzle *puzzle, struct picture *board)
{
    board->has_rulers = word_lines_have_stand_ins(puzzle->lines);
    if (board->is_straight)
        mark_words(board, &puzzle->words);
    add_figure(
        out, board, ANSWER_TILE,
        size_min(size_max(ANSWER_WIDTH, ANSWER_TILE_LEAST * board->columns), ANSWER_WIDTH_MOST),
        BOARD_HEIGHT);
    add_answer_heading(out, plan, puzzle);
    add_groups(out, &puzzle->words, "common", puzzle->bonus.count ? "common " : "");
    if (puzzle->bonus.count)
        add_groups(out, &puzzle->bonus, "bonus", "bonus ");
    if (!board->is_straight && board->rows * board->columns <= SMALL_CELLS_MAX &&
        puzzle->words.count <= COPIED_WORDS_MAX && plan->count <= COPIED_PUZZLES_MAX)
        add_copies(out, plan, puzzle);
}

static bool has_wide_key(const struct sheet_plan *plan, const struct picture *board)
{
    return plan->count == 1 || board->columns > KEY_COLUMNS_MAX;
}

static void add_given_answers(struct buffer *out, const struct sheet_plan *plan,
                              const struct puzzle *puzzle, struct picture *board)
{
    mark_words(board, &puzzle->words);
    if (board->is_straight) {
        add_answer_heading(out, plan, puzzle);
        if (has_wide_key(plan, board))
            add_figure(out, board, ANSWER_TILE, PAGE_WIDTH, WIDE_KEY_HEIGHT);
        else
            add_figure(out, board, ANSWER_TILE, KEY_WIDTH, KEY_HEIGHT);
    } else if (plan->kind != PUZZLE_COVER && board->rows * board->columns <= COPIED_CELLS_MAX) {
        add_answer_heading(out, plan, puzzle);
        add_copies(out, plan, puzzle);
    } else {
        board->has_rulers = true;
        add_figure(out, board, PATHS_TILE, ANSWER_WIDTH_MOST, BOARD_HEIGHT);
        add_answer_heading(out, plan, puzzle);
        add_paths(out, &puzzle->words, board);
    }
}

void sheet_html_add_answer(struct buffer *out, const struct sheet_plan *plan,
                           const struct puzzle *puzzle)
{
    const bool is_short = puzzle->words.count + puzzle->bonus.count <= UNBROKEN_WORDS_MAX;
    const bool is_given = plan->kind != PUZZLE_ALL_WORDS;
    struct picture board = picture_of(plan, puzzle);
    board.is_grid |= plan->kind == PUZZLE_GIVEN_WORDS;
    const char *key = has_wide_key(plan, &board) ? " key wide" : " key";
    buffer_printf(out, "<section class=\"answer%s%s\">\n", is_short ? " short" : "",
                  is_given && board.is_straight ? key : "");
    if (is_given)
        add_given_answers(out, plan, puzzle, &board);
    else
        add_all_words(out, plan, puzzle, &board);
    buffer_add_text(out, "</section>\n");
    picture_free(&board);
}

void sheet_html_end(struct buffer *out)
{
    buffer_add_text(out, "</body>\n</html>\n");
}

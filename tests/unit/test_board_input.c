/* Boards as people type them. */
#include "client/input/board_reader.h"
#include "daemon/board/tile.h"
#include "tests/unit/scene.h"

#include <ctype.h>
#include <stdlib.h>

static bool q_is_qu(void *context)
{
    return ((const struct rules *)context)->q == Q_IS_QU;
}

static void expect_board(struct scene *scene, const char *typed, bool gives_size)
{
    struct boards boards = {.hints = {gives_size ? scene->board.rows : 0,
                                      gives_size ? scene->board.columns : 0, .q_is_qu = q_is_qu,
                                      .context = &scene->rules}};
    struct board board;
    lines_from_text(&boards.lines, span_of(typed));
    board_init(&board, scene->board.folding, &scene->rules, scene->workspace);
    if (boards_next(&boards) != BOARD_READY ||
        !board_parse(&board, boards.wire, BOARD_CELLS_MAX, &boards.error))
        fail_msg("%s: %s", typed, boards.error.message);
    bool is_same = board.rows == scene->board.rows && board.columns == scene->board.columns;
    for (size_t cell = 0; is_same && cell < board.cell_count; cell++)
        is_same = tile_equal(board_tile_at(&board, cell), board_tile_at(&scene->board, cell));
    if (!is_same)
        fail_msg("%s was read as %.*s", typed, WHOLE(boards.wire));
    boards_close(&boards);
}

TEST(a_board_reads_back_in_every_layout)
{
    static const struct {
        const char *between_tiles, *between_rows, *quote;
        bool needs_size;
    } layouts[] = {{"", "/", "", false},     {" ", "\n", "", false},   {"\t", "\r\n", "", false},
                   {",", "\n", "\"", false}, {"; ", " / ", "", false}, {"", " ", "", false},
                   {"", "\n", "", true},     {" ", " ", "", true},     {"", "", "", true}};
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct scene scene;
        struct buffer text = {0};
        scene_random(&scene, seed, 2 + seed % 4, 2 + seed % 5, WITH_CHOICES | WITH_WILDS);
        for (size_t i = 0; i < COUNT_OF(layouts); i++, text.size = 0) {
            for (size_t cell = 0; cell < scene.board.cell_count; cell++) {
                if (cell)
                    buffer_add_text(&text, cell % scene.board.columns ? layouts[i].between_tiles
                                                                      : layouts[i].between_rows);
                buffer_add_text(&text, layouts[i].quote);
                board_print_tile(&scene.board, scene.board.cells[cell], &text);
                buffer_add_text(&text, layouts[i].quote);
            }
            /* A bare q before u is the one spelling that has two readings. */
            if (!strstr(buffer_string(&text), "qu") || scene.rules.q == Q_IS_QU)
                expect_board(&scene, text.data, layouts[i].needs_size);
        }
        buffer_free(&text);
        scene_free(&scene);
    }
}

TEST(peoples_tiles_are_understood)
{
    static const char *const rows[][2] = {
        {"Qu A\nTh E", "(qu)a/(th)e"},
        {"Ttl Odw/a b", "(t:tl)(o:dw)/ab"},
        {"a#/_b", "a./.b"},
        {"E\u0301A/bc", "éa/bc"},
        {"a b c d", "ab/cd"},
        {"ABCD", "ab/cd"},
        {" ab \n cd ", "ab/cd"},
        {"quaic/drne/etas/nnil", "(qu)aic/drne/etas/nnil"},
        {"cats/", "cats/"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene;
        scene_given(&scene, "ox", "", rows[i][1]);
        expect_board(&scene, rows[i][0], false);
        scene_free(&scene);
    }
}

TEST(what_has_no_single_reading_is_refused)
{
    static const char *const rows[][2] = {{"quit/", "one tile or two"},
                                          {"abc\nde", "row 2 has 2"},
                                          {"abcde", "square"},
                                          {"abcdefghi\nabcdefghi", "--batch"},
                                          {" / ", "empty"}};
    struct rules rules = {.q = Q_IS_QU};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct boards boards = {.hints = {.q_is_qu = q_is_qu, .context = &rules}};
        lines_from_text(&boards.lines, span_of(rows[i][0]));
        assert_int_equal(boards_next(&boards), BOARD_BAD);
        expect_message(&boards.error, rows[i][1]);
        boards_close(&boards);
    }
}

/* No message has these letters, so those in a remark were quoted from the input. */
static const char *const tracers[] = {"ж", "щ", "ю", "Ж", "Щ", "Ю", "é", "ñ"};

static void add_tracer(struct buffer *text, unsigned *seed, unsigned style, size_t place)
{
    const bool is_capital = style == 1 || (style == 2 && place == 0);
    const size_t pick = (size_t)rand_r(seed);
    buffer_add_text(
        text, tracers[style == 3 ? pick % COUNT_OF(tracers) : pick % 3 + (is_capital ? 3 : 0)]);
}

/* Appends a grid, a title or a one-line board in some frame, now and then with a slip in it. */
static void add_random_block(struct buffer *text, unsigned *seed)
{
    static const struct {
        const char *start, *tiles, *rows, *end;
    } frames[] = {
        {"", "", "\n", "\n"},
        {"", " ", "\n", "\n"},
        {"", "", "\n\n", "\n"},
        {"", " ", "\n\n", "\n"},
        {"", "", " ", "\n"},
        {"", "", " ", ":\n"},
        {"", "", "/", "\n"},
        {"", " ", "/", "\n"},
        {",", ",", "\n,", "\n"},
        {"| ", " | ", " |\n+---+\n| ", " |\n"},
        {"", "", "\n---\n", "\n"},
        {"[\"", "", "\",\n\"", "\"]\n"},
        {"ж = [[", ",", "],[", "]]\n"},
        {"", "", "/", "\t5\t5\tю\n"},
        {"2 2\n", " ", "\n", "\n"},
        {"[", "] [", "]\n[", "]\n"},
    };
    static const char *const slips[] = {"ж", " ", "/", "-", "\n", "\n\n", ",", "[", "\t5\t", " → "};
    const size_t frame = (size_t)rand_r(seed) % COUNT_OF(frames);
    const size_t columns = 1 + (size_t)rand_r(seed) % 6;
    const size_t rows = rand_r(seed) % 2 ? columns : 1 + (size_t)rand_r(seed) % 3;
    const unsigned style = (unsigned)rand_r(seed) % 4;
    buffer_add_text(text, frames[frame].start);
    for (size_t cell = 0; cell < rows * columns; cell++) {
        if (cell)
            buffer_add_text(text, cell % columns ? frames[frame].tiles : frames[frame].rows);
        add_tracer(text, seed, style, cell % columns);
        if (rand_r(seed) % 60 == 0)
            buffer_add_text(text, slips[(size_t)rand_r(seed) % COUNT_OF(slips)]);
    }
    buffer_add_text(text, frames[frame].end);
    buffer_add_text(text, rand_r(seed) % 2 ? "\n" : "");
}

/* Appends only the bytes of tracers. */
static void add_traces(struct buffer *out, struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isascii(text.data[i]))
            buffer_add_byte(out, text.data[i]);
}

static void note_remark(void *named, const struct lines *lines, size_t line, const char *remark)
{
    assert_in_range(line, 1, lines->number);
    if (strstr(remark, "title") ? strstr(remark, "is taken") : strstr(remark, "left out"))
        add_traces(named, span_of(remark));
}

static int compare_bytes(const void *a, const void *b)
{
    return memcmp(a, b, 1);
}

static struct span sorted(struct buffer *bytes)
{
    qsort(buffer_string(bytes), bytes->size, 1, compare_bytes);
    return buffer_span(bytes);
}

static bool answer_no(void *context)
{
    (void)context;
    return false;
}

TEST(every_letter_is_on_a_board_or_named_or_else_refused)
{
    size_t accepted = 0;
    size_t with_remarks = 0;
    for (unsigned round = 0, seed = 1; round < 30000; round++) {
        struct buffer text = {0};
        struct buffer given = {0};
        struct buffer placed = {0};
        struct buffer named = {0};
        for (unsigned blocks = 1 + round % 3; blocks > 0; blocks--)
            add_random_block(&text, &seed);
        add_traces(&given, buffer_span(&text));

        const uint32_t side = round % 7 == 0 ? 3 : 0;
        struct boards boards = {.is_batch = round % 11 == 0,
                                .hints = {side, side, .q_is_qu = answer_no, .context = &named},
                                .on_remark = note_remark};
        lines_from_text(&boards.lines, buffer_span(&text));
        enum board_status status = BOARD_END;
        while ((status = boards_next(&boards)) != BOARD_END && status != BOARD_BAD)
            if (status == BOARD_READY)
                add_traces(&placed, boards.wire);

        if (status == BOARD_END) {
            accepted++;
            with_remarks += named.size > 0;
            if (!named.size && !span_equal(buffer_span(&placed), buffer_span(&given)))
                fail_msg("letters are lost or out of order in:\n%s", buffer_string(&text));
            buffer_add_span(&placed, buffer_span(&named));
            if (!span_equal(sorted(&placed), sorted(&given)))
                fail_msg("letters are not accounted for in:\n%s", buffer_string(&text));
        }
        boards_close(&boards);
        buffer_free(&text);
        buffer_free(&given);
        buffer_free(&placed);
        buffer_free(&named);
    }
    assert_true(accepted > 5000 && with_remarks > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_reads_back_in_every_layout),
        cmocka_unit_test(peoples_tiles_are_understood),
        cmocka_unit_test(what_has_no_single_reading_is_refused),
        cmocka_unit_test(every_letter_is_on_a_board_or_named_or_else_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

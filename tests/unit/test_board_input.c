/* Boards as people type them. */
#include "client/input/board_input.h"
#include "daemon/board/tile.h"
#include "tests/unit/scene.h"

static bool q_is_qu(void *context)
{
    return ((const struct rules *)context)->q == Q_IS_QU;
}

static void expect_board(struct scene *scene, const char *typed, bool gives_size)
{
    struct board_hints hints = {gives_size ? scene->board.rows : 0,
                                gives_size ? scene->board.columns : 0, .q_is_qu = q_is_qu,
                                .context = &scene->rules};
    struct buffer wire = {0};
    struct board board;
    struct error error;
    size_t line = 0;
    board_init(&board, scene->board.folding, &scene->rules, scene->workspace);
    if (!board_input_read(span_of(typed), &hints, &wire, &line, &error) ||
        !board_parse(&board, buffer_span(&wire), BOARD_CELLS_MAX, &error))
        fail_msg("%s: %s", typed, error.message);
    bool is_same = board.rows == scene->board.rows && board.columns == scene->board.columns;
    for (size_t cell = 0; is_same && cell < board.cell_count; cell++)
        is_same = tile_equal(board_tile_at(&board, cell), board_tile_at(&scene->board, cell));
    if (!is_same)
        fail_msg("%s was read as %s", typed, buffer_string(&wire));
    buffer_free(&wire);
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
                                          {" ", "empty"}};
    struct rules rules = {.q = Q_IS_QU};
    struct buffer wire = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct error error;
        size_t line = 0;
        assert_false(board_input_read(span_of(rows[i][0]),
                                      &(struct board_hints){.q_is_qu = q_is_qu, .context = &rules},
                                      &wire, &line, &error));
        expect_message(&error, rows[i][1]);
    }
    buffer_free(&wire);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_reads_back_in_every_layout),
        cmocka_unit_test(peoples_tiles_are_understood),
        cmocka_unit_test(what_has_no_single_reading_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

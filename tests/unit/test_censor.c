/* The censor's walks, judged by the reference solver. */
#include "common/text/offensive.h"
#include "daemon/tray/censor.h"
#include "daemon/tray/shake.h"
#include "tests/unit/scene.h"

static void draw_board(struct random *random, struct buffer *text)
{
    static const char *const tiles[] = {
        "a", "s", "s",    "t",    "i",     "e",     "r",     "p",      "n",     "k",      "g",
        "h", ".", "(sh)", "(it)", "(a|i)", "(ar-)", "(-es)", "(s:dw)", "(-se)", "(t|ra)", "(ni-)"};
    const size_t rows = 1 + random_below(random, 5);
    const size_t columns = 1 + random_below(random, 5);
    for (size_t cell = 0; cell < rows * columns; cell++) {
        buffer_add_text(text, tiles[random_below(random, COUNT_OF(tiles))]);
        buffer_add_text(text, (cell + 1) % columns ? "" : "/");
    }
}

/* A tray that shows the scene's board as if it had been dealt, since fixed tiles are excused. */
static void open_tray(struct scene *scene, struct tray *tray, struct span board)
{
    struct error error;
    const struct tray_order order = {&scene->lexicon, &scene->rules, .fixed = board,
                                     .cell_limit = 25};
    if (!tray_init(tray, &order, scene->workspace, &error) ||
        !shake_all(tray, &scene->random, &error))
        fail_msg("%s", error.message);
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        tray->fixed[cell] = TILE_UNSET;
}

TEST(it_finds_an_offence_in_just_the_cells_where_the_reference_does)
{
    static const char *const rules[] = {"", "wrap=true", "adjacency=rook", "reuse=revisit",
                                        "reuse=repeat wrap=true"};
    struct reference reference = {0};
    struct clean_list list;
    struct error error;
    size_t offences = 0;
    assert_true(clean_list_open(&list, &reference.folding, &error));
    for (struct span lines = offensive_words(); lines.size;)
        reference_add(&reference, span_cut(&lines, '\n'));
    for (uint64_t seed = 0; seed < 600; seed++) {
        struct random random = random_start(span_of("censor"), seed);
        struct buffer board = {0};
        struct scene scene;
        struct tray tray;
        struct censor censor;
        draw_board(&random, &board);
        scene_given(&scene, "word", rules[seed % COUNT_OF(rules)], buffer_string(&board));
        open_tray(&scene, &tray, buffer_span(&board));
        assert_true(censor_init(&censor, &tray, &list));
        reference_solve(&reference,
                        &(struct reference_query){&tray.board, &scene.rules, NO_CELL, true});
        size_t starts = 0;
        for (uint32_t cell = 0; cell < tray.board.cell_count; cell++) {
            SCENE_EXPECT(&scene,
                         censor_find_through(&censor, cell) == (reference.tile_words[cell] > 0));
            starts += reference.tile_starts[cell] > 0;
        }
        SCENE_EXPECT(&scene, censor_scan(&censor, NULL, NULL) == starts);
        offences += starts;
        buffer_free(&board);
        scene_free(&scene);
    }
    assert_true(offences > 500);
    reference_free(&reference);
    clean_list_close(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_an_offence_in_just_the_cells_where_the_reference_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The large search on boards big enough for its slices, its near and far starts, and its limits.
 * test_search.c and test_tiers.c try it on smaller ones. */
#include "daemon/search/large/large.h"
#include "daemon/search/search.h"
#include "tests/unit/scene.h"

static void check_words(struct scene *scene, const struct query *query,
                        const struct solution *solution)
{
    struct reference *reference = &scene->reference;
    for (const struct hit *hit = solution->hits; hit < solution->hits + solution->count; hit++) {
        letters_normalize(&reference->folding, word_spelling(hit->word), &reference->forms);
        const struct span key = buffer_span(&reference->forms.key);
        const struct reference_word *word = reference_found(reference, key);
        SCENE_EXPECT(scene, word && word->score == hit->path.score);
        if (query_wants(query, WANT_PATHS))
            scene_check_path(scene, &hit->path, key);
    }
}

/* Compares each kernel with the reference. Returns false if the search declines the board. */
static bool agrees(struct scene *scene, unsigned wants, uint32_t through)
{
    const struct query query = {&scene->lexicon, &scene->board, &scene->rules, wants, through};
    const struct reference *reference = &scene->reference;
    const size_t count_bytes = scene->board.cell_count * sizeof(uint32_t);
    for (enum kernel kernel = 0; kernel <= kernel_best(); kernel++) {
        struct solution solution;
        scene->workspace->kernel = kernel;
        enum outcome outcome = search_solve_by(&large_method, &query, scene->workspace, &solution);
        if (outcome == OUTCOME_DECLINED && kernel == 0)
            return false;
        SCENE_EXPECT(scene, outcome == OUTCOME_SOLVED);
        if (kernel == 0)
            reference_solve(&scene->reference,
                            &(struct reference_query){&scene->board, &scene->rules, through,
                                                      wants == WANT_STARTS});
        SCENE_EXPECT(scene, solution.count == reference->count);
        SCENE_EXPECT(scene, solution.score == reference->score);
        if (wants && solution.count)
            check_words(scene, &query, &solution);
        if (wants == WANT_STARTS) {
            SCENE_EXPECT(scene, !memcmp(solution.tile_words, reference->tile_words, count_bytes));
            SCENE_EXPECT(scene, !memcmp(solution.tile_starts, reference->tile_starts, count_bytes));
        }
    }
    return true;
}

TEST(boards_of_every_shape_agree_under_every_tile_and_rule_but_swaps)
{
    static const unsigned wants[] = {WANT_TOTALS, WANT_PATHS, WANT_PATHS, WANT_STARTS};
    static const uint32_t sides[] = {1, 2, 3, 4, 5, 6, 7, 11, 12, 40, 55};
    size_t solved = 0;
    for (uint32_t seed = 0; seed < 6 * COUNT_OF(sides); seed++) {
        struct scene scene;
        const uint32_t shape[] = {sides[seed % COUNT_OF(sides)],
                                  2500 / sides[seed % COUNT_OF(sides)]};
        scene_random(&scene, seed, shape[seed % 2], shape[1 - seed % 2],
                     WITH_CHOICES | WITH_WILDS | WITH_FEW);
        const uint32_t through = seed % 5 ? NO_CELL : scene_below(&scene, scene.board.cell_count);
        solved += agrees(&scene, wants[scene_below(&scene, COUNT_OF(wants))], through);
        scene_free(&scene);
    }
    assert_true(solved >= 5 * COUNT_OF(sides));
}

/* A square of random letters, in which one cell in `spacing` has another tile. */
struct square {
    const char *letters;
    size_t side;
    const char *tile;
    size_t spacing;
};

static void scene_of_square(struct scene *scene, const char *words, const char *keys,
                            struct square square)
{
    struct random random = {square.side};
    struct buffer text = {0};
    for (size_t cell = 1; cell <= square.side * square.side; cell++) {
        if (square.tile && random_below(&random, square.spacing) == 0)
            buffer_add_text(&text, square.tile);
        else
            buffer_add_byte(&text, square.letters[random_below(&random, strlen(square.letters))]);
        buffer_add_text(&text, cell % square.side ? "" : "/");
    }
    scene_given(scene, words, keys, buffer_string(&text));
    buffer_free(&text);
}

TEST(long_lists_and_full_stacks_agree)
{
    static const char rare[] = "abcdefghijklmnopqrstuvwxyz";
    static const char words[] = "see,ess,sees,esses,quest,quested,tsetse,seethed,jukebox,jukeboxes,"
                                "blacksmith,blacksmiths,outwardly,outward,downright,equal,equally";
    static const struct {
        struct square square;
        const char *keys;
        unsigned wants;
    } rows[] = {
        /* Too large for the breadth-first walk. */
        {{rare, 370, ".", 9}, "", WANT_PATHS},
        {{rare, 370, "(th)", 30}, "adjacency=rook reuse=repeat", WANT_PATHS},
        /* Most starts are far from a mark, which may raise a score or lower it. */
        {{rare, 370, "(e:tw)", 2000}, "letter_values=es:2", WANT_PATHS},
        {{"es", 60, "(e:0)", 1500}, "letter_values=es:2", WANT_PATHS},
        {{"eeessst", 60, "(?:dw)", 1500}, "letter_values=est:2 wrap=true", WANT_PATHS},
        /* The lists go on in slices. */
        {{"es", 70, "(s:dl:dw)", 10}, "letter_values=e:1,s:3", WANT_PATHS},
        /* The breadth-first walk overflows its tree. */
        {{"eeeesssst", 30, "(ee)", 50}, "reuse=repeat", WANT_PATHS},
        /* A walk that counts tiles outgrows its first stack. */
        {{"es", 170, NULL, 0}, "max_length=3", WANT_STARTS},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene;
        scene_of_square(&scene, words, rows[i].keys, rows[i].square);
        SCENE_EXPECT(&scene, agrees(&scene, rows[i].wants, NO_CELL));
        SCENE_EXPECT(&scene, scene.reference.count > 0);
        scene_free(&scene);
    }
}

TEST(a_marked_board_of_two_letters_takes_memory_only_for_its_cells)
{
    struct scene scene;
    struct solution solution;
    scene_of_square(&scene, "sees,esses", "", (struct square){"es", 150, "(e:dw)", 10});
    const struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS, NO_CELL};
    const size_t before = scene.workspace->position.charged;
    assert_int_equal(search_solve_by(&large_method, &query, scene.workspace, &solution),
                     OUTCOME_SOLVED);
    assert_int_equal(solution.count, 2);
    assert_in_range(scene.workspace->position.charged - before, 0, MIB);
    scene_free(&scene);
}

/* The b that would end the long word is on the board, but only where a word starts. */
TEST(a_repetitive_board_is_left_to_the_general_search)
{
    static const struct {
        const char *keys;
        unsigned wants;
    } rows[] = {{"", WANT_PATHS}, {"wrap=true", WANT_PATHS}, {"reuse=repeat", WANT_STARTS}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene;
        struct solution solution;
        scene_of_square(&scene, "aaaa,aaaaaaaab", rows[i].keys,
                        (struct square){"a", 20, "(b-)", 100});
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, rows[i].wants, NO_CELL};
        assert_false(agrees(&scene, rows[i].wants, NO_CELL));
        assert_true(search_solve(&query, scene.workspace, &solution));
        assert_int_equal(solution.count, 1);
        assert_true(span_is(word_spelling(solution.hits[0].word), "aaaa"));
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_of_every_shape_agree_under_every_tile_and_rule_but_swaps),
        cmocka_unit_test(long_lists_and_full_stacks_agree),
        cmocka_unit_test(a_marked_board_of_two_letters_takes_memory_only_for_its_cells),
        cmocka_unit_test(a_repetitive_board_is_left_to_the_general_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

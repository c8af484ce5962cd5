/* Straight lines, and what looks at whole paths under any rules, against the reference solver. */
#include "common/base/utf8.h"
#include "daemon/referee/trace.h"
#include "daemon/search/general/finder.h"
#include "daemon/search/search.h"
#include "tests/unit/scene.h"

static void make_scene(struct scene *scene, uint32_t seed, bool is_straight, unsigned features)
{
    const uint32_t side = is_straight ? 9 : 3;
    scene_random(scene, seed, 1 + seed % side, 1 + seed / side % (side + 1), features);
    if (!is_straight)
        return;
    scene->rules.reuse = REUSE_NEVER;
    scene->rules.swaps = 0;
    while (!rules_directions(&scene->rules))
        scene->rules.directions = seed % 2 ? ALL_DIRECTIONS : scene_below(scene, 256);
}

static unsigned features_of(uint32_t seed)
{
    static const unsigned features[] = {0, WITH_CHOICES, WITH_ALL, WITH_ALL | WITH_FEW, WITH_WILDS};
    return features[seed % COUNT_OF(features)];
}

static void check_path(struct scene *scene, const struct path *path, struct span key)
{
    uint32_t cells[WORD_LETTERS_MAX];
    for (size_t i = 0; i < path->count; i++)
        cells[i] = path->moves[i].cell;
    SCENE_EXPECT(scene, reference_keeps_line(&scene->board, &scene->rules, cells, path->count));
    scene_check_path(scene, path, key);
}

static const struct reference_word *expected_word(struct scene *scene, const struct hit *hit)
{
    struct reference *reference = &scene->reference;
    letters_normalize(&reference->folding, word_spelling(hit->word), &reference->forms);
    const struct reference_word *word =
        reference_found(reference, buffer_span(&reference->forms.key));
    SCENE_EXPECT(scene, word && word->score == hit->path.score);
    return word;
}

TEST(solutions_agree_with_the_reference)
{
    static const unsigned wants[] = {WANT_TOTALS, WANT_PATHS, WANT_STARTS};
    size_t words = 0;
    for (uint32_t seed = 0; seed < 600; seed++) {
        struct scene scene;
        struct solution solution;
        make_scene(&scene, seed, true, features_of(seed));
        const struct reference *reference = &scene.reference;
        const uint32_t through = seed % 7 ? NO_CELL : scene_below(&scene, scene.board.cell_count);
        const struct query query = {&scene.lexicon, &scene.board, &scene.rules, wants[seed % 3],
                                    through};
        reference_solve(&scene.reference,
                        &(struct reference_query){&scene.board, &scene.rules, through, true});
        assert_true(search_solve(&query, scene.workspace, &solution));
        SCENE_EXPECT(&scene, solution.count == reference->count);
        SCENE_EXPECT(&scene, solution.score == reference->score);
        expect_text(solution.longest ? word_spelling(solution.longest) : span_of(""),
                    reference->longest ? reference->longest->spelling : "");
        for (size_t i = 0; query.wants && i < solution.count; i++)
            check_path(&scene, &solution.hits[i].path,
                       span_of(expected_word(&scene, &solution.hits[i])->key));
        for (size_t cell = 0; query.wants == WANT_STARTS && cell < scene.board.cell_count; cell++)
            SCENE_EXPECT(&scene, solution.tile_words[cell] == reference->tile_words[cell] &&
                                     solution.tile_starts[cell] == reference->tile_starts[cell]);
        words += solution.count;
        if (query.wants == WANT_PATHS) {
            uint64_t best = 0;
            for (size_t i = 0; i < reference->count; i++)
                best = size_max(best, reference->words[i]->score);
            assert_true(search_best(&query, 1, scene.workspace, &solution));
            SCENE_EXPECT(&scene, solution.count ? solution.hits->path.score == best
                                                : reference->count == 0);
        }
        scene_free(&scene);
    }
    assert_true(words > 5000);
}

TEST(a_board_of_several_batches_agrees_too)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        struct scene scene;
        struct solution solution;
        scene_random(&scene, seed, 40 + seed, 70, WITH_CHOICES | WITH_WILDS | WITH_FEW);
        apply_keys(&scene.rules, "reuse=never directions=straight");
        const struct query query = {&scene.lexicon, &scene.board, &scene.rules, 0, NO_CELL};
        reference_solve(&scene.reference,
                        &(struct reference_query){&scene.board, &scene.rules, NO_CELL, false});
        assert_true(search_solve(&query, scene.workspace, &solution));
        SCENE_EXPECT(&scene, solution.count == scene.reference.count);
        SCENE_EXPECT(&scene, solution.score == scene.reference.score);
        scene_free(&scene);
    }
}

static void check_finder(struct scene *scene, struct span word)
{
    struct word_forms *forms = &scene->reference.forms;
    struct finder best;
    struct finder all;
    struct ranked_paths ranked;
    letters_normalize(&scene->reference.folding, word, forms);
    const struct span key = buffer_span(&forms->key);
    const struct reference_word *expected = reference_found(&scene->reference, key);
    assert_true(finder_init(&best, &scene->board, &scene->rules, 16, PATHS_BEST) &&
                finder_init(&all, &scene->board, &scene->rules, 16, PATHS_ALL));
    assert_true(finder_run(&best, key) && finder_list_paths(&all, key, 50, &ranked));
    SCENE_EXPECT(scene, best.paths.found == (expected != NULL));
    if (!expected)
        return;
    SCENE_EXPECT(scene, best.paths.best.score == expected->score);
    SCENE_EXPECT(scene, expected->path_count > 50 ? ranked.total > 50
                                                  : ranked.count == expected->path_count);
    check_path(scene, &best.paths.best, key);
    for (size_t i = 0; i < ranked.count; i++)
        check_path(scene, &ranked.paths[i], key);
}

TEST(given_words_have_the_references_paths)
{
    for (uint32_t seed = 0; seed < 240; seed++) {
        struct scene scene;
        make_scene(&scene, seed, seed % 4, features_of(seed));
        apply_keys(&scene.rules, "min_length=1 max_length=127");
        reference_solve(&scene.reference,
                        &(struct reference_query){&scene.board, &scene.rules, NO_CELL, false});
        struct span rest = buffer_span(&scene.words);
        for (size_t i = 0; !scene.banned.size && rest.size; i++) {
            const struct span word = span_cut(&rest, ',');
            if (i % 8 == 0)
                check_finder(&scene, word);
        }
        scene_free(&scene);
    }
}

/* A dragged path, and whether any of the reference's paths goes on from it. */
struct drag {
    uint32_t cells[4];
    size_t count;
    struct span key; /* or no data */
    bool can_grow;
};

static void see_path(void *context, const struct reference_word *word,
                     const struct reference_step *steps, size_t count)
{
    struct drag *drag = context;
    bool matches = count > drag->count;
    for (size_t i = 0; matches && i < drag->count; i++)
        matches = steps[i].cell == drag->cells[i];
    if (!matches)
        return;
    const struct reference_step *last = &steps[drag->count - 1];
    drag->can_grow |= drag->key.data ? last->letters == utf8_length(drag->key) &&
                                           !strncmp(word->key, drag->key.data, drag->key.size)
                                     : last->swaps == 0;
}

/* Most steps go to a neighbour, and most letters are their tile's. */
static void drag_at_random(struct scene *scene, struct drag *drag, struct buffer *key)
{
    const struct board *board = &scene->board;
    *drag = (struct drag){.count = 1 + scene_below(scene, 3)};
    for (size_t i = 0; i < drag->count; i++) {
        uint32_t next[NEIGHBOURS_MAX];
        const size_t count =
            i ? board_neighbours(board, &scene->rules, drag->cells[i - 1], next) : 0;
        drag->cells[i] =
            count ? next[scene_below(scene, count)] : scene_below(scene, board->cell_count);
        const struct face *face = board_tile_at(board, drag->cells[i])->faces;
        if (!face->length || scene_below(scene, 8) == 0)
            buffer_add_byte(key, 'a');
        else
            for (size_t k = 0; k < face->length; k++)
                buffer_add_letter(key, face->letters[k]);
    }
    if (scene_below(scene, 2))
        drag->key = buffer_span(key);
}

TEST(a_dragged_path_can_grow_if_a_path_of_the_reference_goes_on_from_it)
{
    size_t counts[2] = {0};
    struct word_forms forms = {0};
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct scene scene;
        make_scene(&scene, seed, seed % 3 == 0, features_of(seed));
        const struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS,
                                    NO_CELL};
        for (int trial = 0; trial < 4; trial++) {
            struct drag drag;
            struct buffer key = {0};
            struct move moves[COUNT_OF(drag.cells)];
            struct trace trace;
            drag_at_random(&scene, &drag, &key);
            for (size_t i = 0; i < drag.count; i++)
                moves[i] = (struct move){drag.cells[i], 0};
            scene.reference.see_path = see_path;
            scene.reference.context = &drag;
            reference_solve(&scene.reference,
                            &(struct reference_query){&scene.board, &scene.rules, NO_CELL, false});
            assert_true(trace_judge(&query, &(struct path){moves, .count = (uint32_t)drag.count},
                                    drag.key, &forms, &trace));
            SCENE_EXPECT(&scene, trace.can_grow == drag.can_grow);
            if (!reference_keeps_line(&scene.board, &scene.rules, drag.cells, drag.count))
                SCENE_EXPECT(&scene, trace.verdict == VERDICT_BAD_PATH);
            counts[drag.can_grow]++;
            buffer_free(&key);
        }
        scene_free(&scene);
    }
    word_forms_free(&forms);
    assert_true(counts[false] > 100 && counts[true] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solutions_agree_with_the_reference),
        cmocka_unit_test(a_board_of_several_batches_agrees_too),
        cmocka_unit_test(given_words_have_the_references_paths),
        cmocka_unit_test(a_dragged_path_can_grow_if_a_path_of_the_reference_goes_on_from_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

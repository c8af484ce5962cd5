/* Listing a board's words: packed paths, the radix sort and the lines, against the reference
 * solver, qsort and printf. */
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/verbs/reply.h"
#include "tests/unit/scene.h"

static int compare_hits(const void *left, const void *right, void *order)
{
    const struct hit *a = left;
    const struct hit *b = right;
    if (*(enum order *)order == ORDER_SCORE && a->path.score != b->path.score)
        return a->path.score > b->path.score ? -1 : 1;
    if (*(enum order *)order == ORDER_LENGTH && a->word->length != b->word->length)
        return b->word->length - a->word->length;
    return span_compare(word_spelling(a->word), word_spelling(b->word));
}

static void expect_sorted(struct solution *solution, enum order order, struct workspace *workspace)
{
    struct hit *hits = allocate(solution->count + 1, sizeof *hits);
    for (size_t i = 0; i < solution->count; i++)
        hits[i] = solution->hits[i];
    qsort_r(hits, solution->count, sizeof *hits, compare_hits, &order);
    assert_true(solution_sort(solution, order, workspace));
    for (size_t i = 0; i < solution->count; i++)
        assert_ptr_equal(solution->hits[i].word, hits[i].word);
    free(hits);
}

/* Checks the hit against the reference, and appends its line. Returns whether it was packed. */
static bool add_plainly(struct scene *scene, const struct hit *hit, struct buffer *out)
{
    struct reference *reference = &scene->reference;
    struct move moves[PACKED_MOVES] = {0};
    struct path path = hit->path;
    for (size_t i = 0; path_is_packed(&hit->path) && i < path.count; i++) {
        moves[i].cell = (uint32_t)(path_packed_cells(&hit->path) >> PACKED_BITS * i) % PACKED_CELLS;
        path.moves = moves;
    }
    letters_normalize(&reference->folding, word_spelling(hit->word), &reference->forms);
    const struct span key = buffer_span(&reference->forms.key);
    const struct reference_word *word = reference_found(reference, key);
    SCENE_EXPECT(scene, word && word->score == path.score);
    scene_check_path(scene, &path, key);
    buffer_printf(out, "word %.*s score=%ju", WHOLE(word_spelling(hit->word)),
                  (uintmax_t)path.score);
    for (size_t i = 0; i < path.count; i++)
        buffer_printf(out, "%s%u", i ? "," : " path=", path.moves[i].cell);
    reply_add_path_notes(out, &scene->board, &path);
    reply_add_others(out, hit->word);
    buffer_add_byte(out, '\n');
    return path_is_packed(&hit->path);
}

/* Returns how many paths were packed. */
static size_t check_listing(struct scene *scene, enum order order)
{
    const struct query query = {&scene->lexicon, &scene->board, &scene->rules, WANT_PACKING,
                                NO_CELL};
    size_t packed = 0;
    reference_solve(&scene->reference,
                    &(struct reference_query){&scene->board, &scene->rules, NO_CELL, false});
    for (enum kernel kernel = 0; kernel <= kernel_best(); kernel++) {
        struct solution solution;
        struct buffer fast = {0};
        struct buffer plain = {0};
        scene->workspace->kernel = kernel;
        assert_true(search_solve(&query, scene->workspace, &solution));
        SCENE_EXPECT(scene, solution.count == scene->reference.count);
        expect_sorted(&solution, order, scene->workspace);
        for (size_t i = 0; i < solution.count; i++)
            packed += add_plainly(scene, &solution.hits[i], &plain);
        reply_add_words(&fast, "word", &query, solution.hits, solution.count);
        expect_text(buffer_span(&fast), buffer_string(&plain));
        buffer_free(&fast);
        buffer_free(&plain);
    }
    return packed;
}

TEST(the_lines_of_random_boards_are_right_on_each_kernel)
{
    static const unsigned features[] = {0, WITH_CHOICES, WITH_CHOICES | WITH_FEW, WITH_ALL};
    size_t packed = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct scene scene;
        scene_random(&scene, seed, 1 + seed % 7, seed % 20 ? 5 : 17,
                     seed % 20 ? features[seed % 4] : 0);
        packed += check_listing(&scene, (enum order)(seed % 3));
        scene_free(&scene);
    }
    assert_true(packed > 1000);
}

TEST(a_path_too_long_to_pack_is_listed_beside_those_that_are_not)
{
    struct scene scene;
    scene_given(&scene, "abcdefghijk,abcdefghijkl,abcdefghijklm,abcdefghijklmnopqu", "q=qu",
                "abcdefghijklmnopq/");
    assert_true(check_listing(&scene, ORDER_SCORE) > 0);
    scene_free(&scene);
}

TEST(accents_and_scores_of_any_size_sort_as_qsort_has_them)
{
    static const char *const letters[] = {"a", "e", "é", "s", "z", "à", "œ", "t"};
    struct workspace workspace;
    struct random random = {7};
    start_workspace(&workspace);
    for (unsigned trial = 0; trial < 60; trial++, workspace_reset(&workspace)) {
        struct buffer words = {0};
        for (size_t count = 2 + random_below(&random, 1500); count; count--) {
            for (size_t length = 1 + random_below(&random, 11); length; length--)
                buffer_add_text(&words, letters[random_below(&random, COUNT_OF(letters))]);
            buffer_add_byte(&words, ',');
        }
        struct dictionary *dictionary =
            compile_words((struct folding){.accents = trial % 4}, buffer_string(&words), "");
        struct solution solution = {.count = dictionary->word_count, .dictionary = dictionary};
        const struct word *word = (const struct word *)dictionary->words;
        solution.hits = workspace_allocate(&workspace, solution.count, sizeof *solution.hits);
        for (size_t i = 0; i < solution.count; i++, word = word_next(word))
            solution.hits[solution.count - 1 - i] = (struct hit){
                word, {.score = random_below(&random, 5) << random_below(&random, 2) * trial}};
        expect_sorted(&solution, (enum order)(trial % 3), &workspace);
        dictionary_release(dictionary);
        buffer_free(&words);
    }
    workspace_free(&workspace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lines_of_random_boards_are_right_on_each_kernel),
        cmocka_unit_test(a_path_too_long_to_pack_is_listed_beside_those_that_are_not),
        cmocka_unit_test(accents_and_scores_of_any_size_sort_as_qsort_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

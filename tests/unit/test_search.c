/* Every method and kernel, and the finder, against the reference solver. */
#include "common/protocol/wire.h"
#include "daemon/board/tile.h"
#include "daemon/search/best/best.h"
#include "daemon/search/general/finder.h"
#include "daemon/search/general/general.h"
#include "daemon/search/general/path_count.h"
#include "daemon/search/large/large.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/search/small/small.h"
#include "tests/unit/scene.h"

#include <pthread.h>

static struct span key_of(struct scene *scene, struct span word)
{
    letters_normalize(&scene->reference.folding, word, &scene->reference.forms);
    return buffer_span(&scene->reference.forms.key);
}

static struct query ask(struct scene *scene, unsigned wants, uint32_t through)
{
    reference_solve(&scene->reference,
                    &(struct reference_query){&scene->board, &scene->rules, through,
                                              (wants & WANT_TILES) == WANT_TILES});
    return (struct query){&scene->lexicon, &scene->board, &scene->rules, wants, through};
}

/* The reference knows nothing of gems, but it vouches for the finder's list of all paths. */
static void check_gems(struct scene *scene, const struct path *shown, struct span key)
{
    struct finder finder;
    struct ranked_paths ranked;
    const struct workspace_position start = scene->workspace->position;
    assert_true(finder_init(&finder, &scene->board, &scene->rules, 16, PATHS_ALL) &&
                finder_rank_paths(&finder, key, SIZE_MAX, &ranked));
    for (size_t i = 0; i < ranked.count && ranked.paths[i].score == shown->score; i++)
        SCENE_EXPECT(scene, ranked.paths[i].gems <= shown->gems);
    workspace_rewind(scene->workspace, start);
}

static void compare(struct scene *scene, const struct query *query, const struct solution *solution)
{
    const struct reference *reference = &scene->reference;
    SCENE_EXPECT(scene, solution->count == reference->count);
    SCENE_EXPECT(scene, solution->score == reference->score);
    expect_text(solution->longest ? word_spelling(solution->longest) : span_of(""),
                reference->longest ? reference->longest->spelling : "");
    for (size_t i = 0; query->wants && i < solution->count; i++) {
        const struct hit *hit = &solution->hits[i];
        struct span key = key_of(scene, word_spelling(hit->word));
        const struct reference_word *word = reference_found(reference, key);
        SCENE_EXPECT(scene, word && span_is(word_spelling(hit->word), word->spelling));
        SCENE_EXPECT(scene, word && word->score == hit->path.score);
        for (size_t k = 0; k < i; k++)
            SCENE_EXPECT(scene, solution->hits[k].word != hit->word);
        if (!query_wants(query, WANT_PATHS))
            continue;
        scene_check_path(scene, &hit->path, key);
        if (scene->board.has_gems && query->through == NO_CELL && i % 8 == 0 && !scene->rules.swaps)
            check_gems(scene, &hit->path, key);
        bool passes = query->through == NO_CELL;
        for (size_t k = 0; k < hit->path.count; k++)
            passes |= hit->path.moves[k].cell == query->through;
        SCENE_EXPECT(scene, passes);
    }
    for (size_t cell = 0; query_wants(query, WANT_TILES) && cell < scene->board.cell_count; cell++)
        SCENE_EXPECT(scene, solution->tile_words[cell] == reference->tile_words[cell]);
    for (size_t cell = 0; query_wants(query, WANT_STARTS) && cell < scene->board.cell_count; cell++)
        SCENE_EXPECT(scene, solution->tile_starts[cell] == reference->tile_starts[cell]);
}

struct pair {
    struct helpers helpers;
    bool (*task)(void *argument, struct workspace *workspace);
    void *argument;
    struct workspace second;
    size_t calls;
};

static void *work_beside(void *argument)
{
    struct pair *pair = argument;
    while (pair->task(pair->argument, &pair->second))
        continue;
    return NULL;
}

static void share(struct helpers *helpers, bool (*task)(void *, struct workspace *), void *argument,
                  struct workspace *workspace)
{
    struct pair *pair = (struct pair *)helpers;
    pthread_t thread;
    pair->task = task;
    pair->argument = argument;
    pair->second.kernel = workspace->kernel;
    pair->calls++;
    assert_int_equal(pthread_create(&thread, NULL, work_beside, pair), 0);
    while (task(argument, workspace))
        continue;
    pthread_join(thread, NULL);
}

struct trial {
    const struct method *method;
    unsigned features;
    uint32_t least_cells, most_cells;
    size_t count;
};

static void run_trial(struct trial trial, struct helpers *helpers)
{
    static const unsigned wants[] = {WANT_TOTALS, WANT_WORDS,  WANT_PATHS, WANT_PATHS,
                                     WANT_TILES,  WANT_STARTS, WANT_STARTS};
    struct random random = {trial.most_cells};
    bool is_large = trial.method == &large_method && !trial.features;
    size_t runs = 0;
    size_t solved = 0; /* with some word found */
    for (size_t i = 0; i < trial.count; i++) {
        struct scene scene;
        size_t cells =
            trial.least_cells + random_below(&random, trial.most_cells - trial.least_cells + 1);
        size_t rows = 1 + random_below(&random, size_min(cells, cells > 999 ? 80 : 9));
        size_t sides[] = {rows, cells / rows};
        scene_random(&scene, random_next(&random), (uint32_t)sides[i % 2],
                     (uint32_t)sides[1 - i % 2], trial.features);
        bool has_through = !is_large && scene_below(&scene, 4) == 0;
        struct query query =
            ask(&scene, wants[i % (is_large ? 4 : COUNT_OF(wants))],
                has_through ? scene_below(&scene, scene.board.cell_count) : NO_CELL);
        scene.workspace->helpers = helpers;
        for (enum kernel kernel = 0; kernel <= kernel_best(); kernel++) {
            struct solution solution;
            scene.workspace->kernel = kernel;
            enum outcome outcome =
                search_solve_by(trial.method, &query, scene.workspace, &solution);
            SCENE_EXPECT(&scene, outcome == OUTCOME_SOLVED || (outcome == OUTCOME_DECLINED &&
                                                               trial.method != &general_method));
            if (outcome == OUTCOME_SOLVED)
                compare(&scene, &query, &solution);
            solved += outcome == OUTCOME_SOLVED && solution.count;
            runs++;
        }
        scene_free(&scene);
    }
    assert_in_range(solved, runs / 2, runs);
}

TEST(the_small_search_agrees_in_each_width)
{
    run_trial((struct trial){&small_method, WITH_CHOICES, 1, 24, 600}, NULL);
    run_trial((struct trial){&small_method, WITH_CHOICES, 33, 50, 200}, NULL);
    run_trial((struct trial){&small_method, WITH_CHOICES, 65, 100, 200}, NULL);
    run_trial((struct trial){&small_method, 0, 60, 128, 100}, NULL);
}

TEST(the_large_search_agrees)
{
    run_trial((struct trial){&large_method, 0, 1, 300, 300}, NULL);
}

TEST(the_large_search_agrees_under_every_tile_and_rule_but_swaps)
{
    run_trial((struct trial){&large_method, WITH_CHOICES, 1, 80, 300}, NULL);
    run_trial((struct trial){&large_method, WITH_CHOICES | WITH_WILDS | WITH_FEW, 200, 900, 150},
              NULL);
}

TEST(the_large_search_agrees_when_threads_share_it)
{
    struct pair pair = {.helpers.share = share};
    start_workspace(&pair.second);
    run_trial((struct trial){&large_method, 0, 4200, 5000, 12}, &pair.helpers);
    assert_true(pair.calls > 0);
    workspace_free(&pair.second);
}

TEST(the_general_search_agrees_under_every_tile_and_rule)
{
    run_trial((struct trial){&general_method, WITH_ALL, 1, 20, 500}, NULL);
    run_trial((struct trial){&general_method, WITH_ALL, 60, 140, 30}, NULL);
}

TEST(a_board_that_overflows_the_trail_is_still_solved)
{
    struct scene scene;
    struct solution solution;
    scene_given(&scene, "aaa,aaaaaaaaa,aaaaaaaab,aaaaaaaabb", "", "aaaa/aaaa/aaaa/aaab");
    struct query query = ask(&scene, WANT_PATHS, NO_CELL);
    assert_int_equal(search_solve_by(&small_method, &query, scene.workspace, &solution),
                     OUTCOME_DECLINED);
    assert_true(search_solve(&query, scene.workspace, &solution));
    compare(&scene, &query, &solution);
    scene_free(&scene);
}

TEST(a_method_declines_what_it_does_not_name)
{
    static const char *const rows[][2] = {
        {"swaps=1", "te/as"}, {"wrap=true", "te/as"}, {"", "t?/as"}, {"", "(t:dl)e/as"}};
    struct method plain = general_method;
    plain.rules = WORD_RULES;
    plain.traits = 0;
    for (size_t i = 0; i <= COUNT_OF(rows); i++) {
        struct scene scene;
        struct solution solution;
        bool is_plain = i == COUNT_OF(rows);
        scene_given(&scene, "tea", is_plain ? "wrap=no" : rows[i][0],
                    is_plain ? "te/as" : rows[i][1]);
        struct query query = ask(&scene, WANT_PATHS, NO_CELL);
        assert_int_equal(search_solve_by(&plain, &query, scene.workspace, &solution),
                         is_plain ? OUTCOME_SOLVED : OUTCOME_DECLINED);
        scene_free(&scene);
    }
}

/* The first few, whether they were listed or counted, are the head of the whole list. */
static void check_all_paths(struct scene *scene, struct finder *finder, struct span key,
                            uint64_t total)
{
    const struct workspace_position start = scene->workspace->position;
    struct ranked_paths all;
    struct ranked_paths few;
    assert_true(finder_rank_paths(finder, key, SIZE_MAX, &all));
    SCENE_EXPECT(scene, all.total == total && all.count == total);
    for (size_t i = 0; i < all.count; i++) {
        scene_check_path(scene, &all.paths[i], key);
        SCENE_EXPECT(scene, i == 0 || all.paths[i].score <= all.paths[i - 1].score);
    }
    for (int is_counted = 0; is_counted <= (total && scene->rules.reuse != REUSE_NEVER);
         is_counted++) {
        few =
            (struct ranked_paths){scene->workspace, scene_below(scene, 4), all.longest, .total = 0};
        assert_true(is_counted ? path_count_run(&finder->prefix, &few)
                               : finder_rank_paths(finder, key, few.top, &few));
        ranked_paths_sort(&few);
        SCENE_EXPECT(scene, few.total == total && few.count == size_min(few.top, total));
        for (size_t i = 0; i < few.count; i++) {
            scene_check_path(scene, &few.paths[i], key);
            SCENE_EXPECT(scene, few.paths[i].score == all.paths[i].score &&
                                    few.paths[i].count == all.paths[i].count);
            for (size_t k = 0; k < few.paths[i].count; k++)
                SCENE_EXPECT(scene, few.paths[i].moves[k].cell == all.paths[i].moves[k].cell);
        }
    }
    workspace_rewind(scene->workspace, start);
}

static void check_finder(struct scene *scene, enum path_goal goal)
{
    struct finder finder;
    const struct path_search *paths = &finder.paths;
    assert_true(finder_init(&finder, &scene->board, &scene->rules, 16, goal));
    for (struct span rest = buffer_span(&scene->words), text; wire_next_item(&rest, &text);) {
        struct span key = key_of(scene, text);
        const struct reference_word *word = reference_found(&scene->reference, key);
        if (goal == PATHS_ALL) {
            check_all_paths(scene, &finder, key, word ? word->path_count : 0);
            continue;
        }
        assert_true(finder_run(&finder, key));
        SCENE_EXPECT(scene, paths->found == (word != NULL));
        if (!word)
            continue;
        scene_check_path(scene, &paths->best, key);
        SCENE_EXPECT(scene, goal != PATHS_BEST || paths->best.score == word->score);
    }
}

/* The searches that it is compared with here are themselves compared with the reference above. */
/* The rare letters of a large alphabet take two symbols, and their values count in a bound too. */
static void value_every_letter(struct scene *scene)
{
    struct buffer keys = {0};
    buffer_add_text(&keys, "letter_values=");
    for (size_t i = 0; i < scene->dictionary->letter_count; i++) {
        buffer_add_text(&keys, i ? "," : "");
        buffer_add_letter(&keys, scene->dictionary->alphabet[i].code_point);
        buffer_printf(&keys, ":%u", scene_below(scene, 8) ? scene_below(scene, 4) : 100);
    }
    apply_keys(&scene->rules, buffer_string(&keys));
    buffer_free(&keys);
}

TEST(the_best_words_are_the_head_of_the_solution)
{
    static const char *const more_keys[] = {"", "swaps=1", "swaps=1 reuse=never",
                                            "swaps=3 reuse=never max_length=5"};
    size_t pruned = 0;
    for (uint32_t seed = 0; seed < 1200; seed++) {
        struct scene scene;
        struct solution all;
        struct solution best;
        scene_random(&scene, seed, 1 + seed % 5, seed % 37 ? 1 + seed % 7 : 20, WITH_ALL);
        apply_keys(&scene.rules, more_keys[scene_below(&scene, COUNT_OF(more_keys))]);
        if (seed % 3 == 0)
            value_every_letter(&scene);
        const size_t top = seed % 11 ? 1 + scene_below(&scene, 12) : 1000;
        const uint32_t through = seed % 6 ? NO_CELL : scene_below(&scene, scene.board.cell_count);
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS, through};
        pruned += search_solve_by(&best_method, &query, scene.workspace, &all) != OUTCOME_DECLINED;
        if (search_solve(&query, scene.workspace, &all)) { /* else its score passes the limit */
            assert_true(solution_sort(&all, ORDER_SCORE, scene.workspace) &&
                        search_best(&query, top, scene.workspace, &best));
            SCENE_EXPECT(&scene, best.count == size_min(top, all.count));
            for (size_t i = 0; i < best.count; i++) {
                const struct hit *hit = &best.hits[i];
                SCENE_EXPECT(&scene, hit->word == all.hits[i].word &&
                                         hit->path.score == all.hits[i].path.score &&
                                         hit->path.gems == all.hits[i].path.gems);
                scene_check_path(&scene, &hit->path, key_of(&scene, word_spelling(hit->word)));
            }
        }
        scene_free(&scene);
    }
    assert_in_range(pruned, 600, 1199);
}

TEST(best_declines_a_cell_to_pass_through_that_it_cannot_prune_by)
{
    for (size_t side = 8; side <= 9; side++) {
        struct scene scene;
        struct solution solution;
        struct buffer text = {0};
        for (size_t cell = 0; cell < side * side; cell++)
            buffer_add_text(&text, cell < 2 ? "?" : "a");
        scene_given(&scene, "tea", "", buffer_string(&text));
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS, 0};
        assert_int_equal(search_solve_by(&best_method, &query, scene.workspace, &solution),
                         side == 8 ? OUTCOME_SOLVED : OUTCOME_DECLINED);
        buffer_free(&text);
        scene_free(&scene);
    }
}

TEST(the_finder_gives_any_path_the_best_and_all)
{
    for (uint32_t seed = 0; seed < 150; seed++) {
        struct scene scene;
        scene_random(&scene, seed, 1 + seed % 3, seed % 30 ? 1 + seed % 4 : 70, WITH_ALL);
        /* The finder knows nothing of bans or of limits on length. */
        if (scene.banned.size == 0 && scene.rules.swaps < 2) {
            apply_keys(&scene.rules, "min_length=1 max_length=127");
            ask(&scene, WANT_WORDS, NO_CELL);
            check_finder(&scene, PATHS_ANY);
            check_finder(&scene, PATHS_BEST);
            check_finder(&scene, PATHS_ALL);
        }
        scene_free(&scene);
    }
}

/* Long words of few letters on a board that is thick with special tiles, so that they have many
 * paths, many dead ends, or both. */
static void scene_of_many_paths(struct scene *scene, uint64_t seed, bool is_large)
{
    static const char *const tiles[] = {
        "?",      "?",       "?",      "?",       "?",     "?",      "a",       "b",
        "c",      "a",       "ж",      ".",       "(ab)",  "(a|c)",  "(ba-)",   "(-c)",
        "(a:dl)", "(b:gem)", "(c:dw)", "(a:gem)", "(b:7)", "(?:tw)", "(ca:tl)", "(?:2)"};
    static const char *const letters[] = {"a", "a", "b", "b", "c", "ж", "x"};
    static const char *const moves[] = {
        "", "", "", "swaps=1", "swaps=2 adjacency=rook", "wrap=true adjacency=rook"};
    struct random random = {seed};
    struct buffer words = {0};
    struct buffer keys = {0};
    struct buffer board = {0};
    const bool may_reuse = seed % 4 == 0;
    for (size_t i = 0; i < 8; i++) {
        buffer_add_text(&words, i ? "," : "");
        for (size_t length = (may_reuse ? 3 : 6) + random_below(&random, may_reuse ? 3 : 7);
             length > 0; length--)
            buffer_add_text(&words, letters[random_below(&random, COUNT_OF(letters))]);
    }
    buffer_printf(&keys, "%s %s %s", moves[random_below(&random, COUNT_OF(moves))],
                  seed % 3 ? "letter_values=a:1,b:3,cж:4,x:9" : "",
                  may_reuse ? (seed % 8 ? "reuse=repeat" : "reuse=revisit") : "");
    const size_t kinds = seed % 5 ? COUNT_OF(tiles) : 11;
    /* Blocked rows put these cells across the border of two blocks. */
    for (size_t row = 0; is_large && row < 15; row++)
        buffer_add_text(&board, "..../");
    for (size_t cell = 1; cell <= 12; cell++)
        buffer_printf(&board, "%s%s", tiles[random_below(&random, kinds)], cell % 4 ? "" : "/");
    scene_given(scene, buffer_string(&words), buffer_string(&keys), buffer_string(&board));
    buffer_free(&words);
    buffer_free(&keys);
    buffer_free(&board);
}

static size_t count_swaps(const struct scene *scene, const struct path *path)
{
    size_t swaps = 0;
    for (const struct move *move = path->moves; move < path->moves + path->count; move++)
        swaps += move->letter && !(board_tile_at(&scene->board, move->cell)->traits & TRAIT_WILD);
    return swaps;
}

/* No path among all the word's has more gems for the same score, or as many with fewer swaps. */
static void check_ties(struct scene *scene, const struct path *shown, struct span key)
{
    struct finder finder;
    struct ranked_paths ranked;
    const struct workspace_position start = scene->workspace->position;
    assert_true(finder_init(&finder, &scene->board, &scene->rules, 16, PATHS_ALL) &&
                finder_rank_paths(&finder, key, 500, &ranked));
    for (const struct path *path = ranked.paths;
         path < ranked.paths + ranked.count && path->score == shown->score; path++)
        SCENE_EXPECT(scene, path->gems < shown->gems ||
                                (path->gems == shown->gems &&
                                 count_swaps(scene, path) >= count_swaps(scene, shown)));
    workspace_rewind(scene->workspace, start);
}

/* With no patience, every word goes to the fronts or to the constraint search. */
static size_t check_sure_searches(struct scene *scene, enum path_goal goal, uint32_t through)
{
    struct finder finder;
    struct path_search *paths = &finder.paths;
    size_t found = 0;
    assert_true(finder_init(&finder, &scene->board, &scene->rules, 16, goal));
    paths->through = through;
    paths->patience = 0;
    for (struct span rest = buffer_span(&scene->words), text; wire_next_item(&rest, &text);) {
        struct span key = key_of(scene, text);
        const struct reference_word *word = reference_found(&scene->reference, key);
        assert_true(finder_run(&finder, key));
        SCENE_EXPECT(scene, paths->found == (word != NULL));
        if (!word)
            continue;
        found++;
        scene_check_path(scene, &paths->best, key);
        SCENE_EXPECT(scene, goal != PATHS_BEST || paths->best.score == word->score);
        if (goal == PATHS_BEST && through == NO_CELL && word->path_count < 20000)
            check_ties(scene, &paths->best, key);
    }
    return found;
}

TEST(the_fronts_and_the_constraint_search_agree)
{
    size_t found = 0;
    for (uint32_t seed = 0; seed < 350; seed++) {
        struct scene scene;
        struct solution solution;
        if (seed < 220)
            scene_of_many_paths(&scene, seed, seed % 11 < 4);
        else
            scene_random(&scene, seed, 1 + seed % 3, seed % 10 ? 1 + seed % 4 : 35, WITH_ALL);
        apply_keys(&scene.rules, "min_length=1 max_length=127");
        const uint32_t through =
            seed % 7 > 1 ? NO_CELL
                         : scene.board.cell_count - 1 -
                               scene_below(&scene, size_min(12, scene.board.cell_count));
        struct query query = ask(&scene, WANT_STARTS, through);
        assert_int_equal(search_solve_by(&general_method, &query, scene.workspace, &solution),
                         OUTCOME_SOLVED);
        compare(&scene, &query, &solution);
        if (!lexicon_hides_some(&scene.lexicon)) {
            found += check_sure_searches(&scene, PATHS_ANY, through);
            check_sure_searches(&scene, PATHS_BEST, through);
        }
        scene_free(&scene);
    }
    assert_true(found > 1000);
}

/* A word needs nearly every cell here, so the probes give up and narrowing has to decide. */
TEST(long_words_among_wildcards_have_the_right_cells)
{
    size_t found = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        struct random random = {seed};
        struct buffer words = {0};
        struct buffer board = {0};
        struct scene scene;
        struct solution solution;
        for (size_t i = 0; i < 4; i++) {
            buffer_add_text(&words, i ? "," : "");
            for (size_t length = 12 + random_below(&random, 3); length > 0; length--)
                buffer_add_byte(&words, "abcxxx"[random_below(&random, 6)]);
        }
        for (size_t cell = 1; cell <= 15; cell++)
            buffer_printf(&board, "%c%s", "???????abc"[random_below(&random, 10)],
                          cell % 5 ? "" : "/");
        scene_given(&scene, buffer_string(&words), seed % 2 ? "" : "letter_values=a:1,b:2,c:5",
                    buffer_string(&board));
        struct query query = ask(&scene, WANT_STARTS, NO_CELL);
        assert_int_equal(search_solve_by(&general_method, &query, scene.workspace, &solution),
                         OUTCOME_SOLVED);
        compare(&scene, &query, &solution);
        found += solution.count;
        buffer_free(&words);
        buffer_free(&board);
        scene_free(&scene);
    }
    assert_in_range(found, 24, 4 * 24 - 1);
}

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

TEST(sorting_agrees_with_qsort)
{
    for (uint32_t seed = 0; seed < 150; seed++) {
        struct scene scene;
        struct solution solution;
        enum order order = (enum order)(seed % 3);
        scene_random(&scene, seed, 1 + seed % 7, 5, WITH_ALL);
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_WORDS, NO_CELL};
        assert_true(search_solve(&query, scene.workspace, &solution));
        struct hit *hits = allocate(solution.count + 1, sizeof *hits);
        for (size_t i = 0; i < solution.count; i++)
            hits[i] = solution.hits[i];
        qsort_r(hits, solution.count, sizeof *hits, compare_hits, &order);
        assert_true(solution_sort(&solution, order, scene.workspace));
        for (size_t i = 0; i < solution.count; i++)
            SCENE_EXPECT(&scene, solution.hits[i].word == hits[i].word);
        free(hits);
        scene_free(&scene);
    }
}

TEST(a_printed_board_reads_back_the_same)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct scene scene;
        struct board copy;
        struct buffer text = {0};
        struct error error;
        scene_random(&scene, seed, 1 + seed % 5, 1 + seed % 7, WITH_ALL);
        board_print(&scene.board, &text);
        board_init(&copy, scene.board.folding, &scene.rules, scene.workspace);
        SCENE_EXPECT(&scene, board_parse(&copy, buffer_span(&text), BOARD_CELLS_MAX, &error));
        SCENE_EXPECT(&scene, copy.rows == scene.board.rows && copy.columns == scene.board.columns);
        for (size_t cell = 0; cell < copy.cell_count; cell++)
            SCENE_EXPECT(&scene,
                         tile_equal(board_tile_at(&copy, cell), board_tile_at(&scene.board, cell)));
        buffer_free(&text);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_small_search_agrees_in_each_width),
        cmocka_unit_test(the_large_search_agrees),
        cmocka_unit_test(the_large_search_agrees_when_threads_share_it),
        cmocka_unit_test(the_general_search_agrees_under_every_tile_and_rule),
        cmocka_unit_test(a_board_that_overflows_the_trail_is_still_solved),
        cmocka_unit_test(a_method_declines_what_it_does_not_name),
        cmocka_unit_test(the_large_search_agrees_under_every_tile_and_rule_but_swaps),
        cmocka_unit_test(the_best_words_are_the_head_of_the_solution),
        cmocka_unit_test(best_declines_a_cell_to_pass_through_that_it_cannot_prune_by),
        cmocka_unit_test(the_finder_gives_any_path_the_best_and_all),
        cmocka_unit_test(the_fronts_and_the_constraint_search_agree),
        cmocka_unit_test(long_words_among_wildcards_have_the_right_cells),
        cmocka_unit_test(sorting_agrees_with_qsort),
        cmocka_unit_test(a_printed_board_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

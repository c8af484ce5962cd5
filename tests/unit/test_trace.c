/* Dragged paths, and the words that start on each tile, against the lists of `paths`, the referee
 * of `check` and the reference solver. */
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "daemon/referee/trace.h"
#include "daemon/search/general/finder.h"
#include "daemon/search/general/general.h"
#include "daemon/search/search.h"
#include "tests/unit/scene.h"

#include <stdio.h>

enum { WORDS_MAX = 600, MOVES_MAX = 8, LETTERS_MAX = 32 };

/* A word of the scene's lists, and what other verbs say of it. */
struct known {
    char key[4 * LETTERS_MAX];
    const struct word *word; /* if the lexicon shows it */
    struct claim claim;
    struct ranked_paths paths;
};

struct game {
    struct scene scene;
    struct lexicon room; /* a request's changes, over the scene's */
    struct query query;
    struct finder finder;
    struct word_forms forms;
    struct known words[WORDS_MAX];
    size_t count;
};

static void open_lexicons(struct game *game)
{
    struct scene *scene = &game->scene;
    struct collection collection = {.options.folding = scene->reference.folding};
    struct buffer changes[2] = {0};
    struct error error;
    const size_t tier_lists = scene_below(scene, 3);
    const size_t odds = scene_below(scene, 2) ? 8 : 1000;
    collection_open_tiers(&collection, tier_lists);
    for (struct span rest = buffer_span(&scene->words), word; wire_next_item(&rest, &word);) {
        collection_add(&collection, word, false);
        if (tier_lists && scene_below(scene, 2))
            collection_add_to_tier(&collection, 1 + scene_below(scene, tier_lists), word);
        if (scene_below(scene, odds) == 0)
            wire_add_item(&changes[scene_below(scene, 4) > 0], word);
    }
    lexicon_close(&scene->lexicon);
    dictionary_release(scene->dictionary);
    scene->dictionary = compile_dictionary(&collection, &error);
    assert_non_null(scene->dictionary);
    assert_true(lexicon_open(&scene->lexicon, scene->dictionary, buffer_span(&scene->extra),
                             buffer_span(&scene->banned), &error) &&
                lexicon_open_over(&game->room, &scene->lexicon, buffer_span(&changes[0]),
                                  buffer_span(&changes[1]), NULL, NULL, &error));
    lexicon_set_max_tier(&game->room, 1 + scene_below(scene, 3));
    collection_free(&collection);
    buffer_free(&changes[0]);
    buffer_free(&changes[1]);
}

/* Each word has a player of its own, so that none is a duplicate. */
static void learn_words(struct game *game)
{
    struct scene *scene = &game->scene;
    struct claim claims[WORDS_MAX];
    struct solution solution;
    bool *is_claimed = NULL;
    const struct span lists[] = {buffer_span(&scene->words), buffer_span(&scene->extra)};
    assert_true(finder_init(&game->finder, &scene->board, &scene->rules, LETTERS_MAX, PATHS_ALL));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (struct span rest = lists[i], text; wire_next_item(&rest, &text); game->count++) {
            struct known *known = &game->words[game->count];
            claims[game->count] = (struct claim){.text = text, .player = game->count};
            letters_normalize(scene->board.folding, text, &game->forms);
            snprintf(known->key, sizeof known->key, "%s", buffer_string(&game->forms.key));
            known->word = lexicon_find(&game->room, &game->forms, &(bool){false});
            assert_true(
                finder_rank_paths(&game->finder, span_of(known->key), SIZE_MAX, &known->paths));
        }
    }
    const struct lexicon whole = lexicon_with_bonus(&game->room);
    const struct query wide = {&whole, &scene->board, &scene->rules, WANT_PATHS, NO_CELL};
    assert_true(
        search_solve(&wide, scene->workspace, &solution) &&
        referee_judge(&game->query, &solution, claims, game->count, SHARED_KEEP, &is_claimed));
    for (size_t i = 0; i < game->count; i++)
        game->words[i].claim = claims[i];
}

static struct game *start_game(uint32_t seed)
{
    struct game *game = allocate(1, sizeof *game);
    struct scene *scene = &game->scene;
    scene_random(scene, seed, 1 + seed % 3, 1 + seed % 4, WITH_ALL);
    if (seed % 5 == 0 && scene->board.cell_count <= 4)
        apply_keys(&scene->rules, "swaps=3");
    open_lexicons(game);
    game->query = (struct query){&game->room, &scene->board, &scene->rules, WANT_PATHS, NO_CELL};
    learn_words(game);
    return game;
}

static void end_game(struct game *game)
{
    word_forms_free(&game->forms);
    lexicon_close(&game->room);
    scene_free(&game->scene);
    free(game);
}

static size_t swaps_of(const struct board *board, const struct path *path)
{
    size_t swaps = 0;
    for (const struct move *move = path->moves; move < path->moves + path->count; move++)
        swaps += move->letter && !(board_tile_at(board, move->cell)->traits & TRAIT_WILD);
    return swaps;
}

/* The best of the listed paths that has these cells and no more swaps than this, or NULL. */
static const struct path *listed(const struct board *board, const struct ranked_paths *ranked,
                                 const struct path *path, size_t swaps)
{
    for (const struct path *other = ranked->paths; other < ranked->paths + ranked->count; other++) {
        bool is_same = other->count == path->count;
        for (size_t i = 0; is_same && i < path->count; i++)
            is_same = other->moves[i].cell == path->moves[i].cell;
        if (is_same && swaps_of(board, other) <= swaps)
            return other;
    }
    return NULL;
}

static bool is_legal(const struct scene *scene, const struct path *path, size_t swaps)
{
    size_t misplaced = 0;
    for (size_t i = 0; i < path->count; i++) {
        const uint32_t cell = path->moves[i].cell;
        const struct tile *tile = board_tile_at(&scene->board, cell);
        size_t barred = 0;
        for (size_t k = 0; k < tile->face_count; k++)
            barred += (tile->faces[k].only_first && i > 0) ||
                      (tile->faces[k].only_last && i < path->count - 1);
        misplaced += barred && barred == tile->face_count;
        if (tile_is_blocked(tile) ||
            (i && !reference_adjacent(&scene->board, &scene->rules, path->moves[i - 1].cell, cell)))
            return false;
        for (size_t k = 0; scene->rules.reuse == REUSE_NEVER && k < i; k++)
            if (path->moves[k].cell == cell)
                return false;
    }
    return misplaced <= swaps;
}

/* Whether the path's tiles from `at` on, as they lie, spell a start of `key` but not all of it. */
static bool begins(const struct board *board, const struct path *path, size_t at, struct span key)
{
    if (at == path->count || key.size == 0)
        return key.size > 0;
    const struct tile *tile = board_tile_at(board, path->moves[at].cell);
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        struct span rest = key;
        bool fits = (!face->only_first || at == 0) && (!face->only_last || at + 1 == path->count);
        for (size_t i = 0; fits && i < face->length; i++)
            fits = rest.size && utf8_next(&rest) == face->letters[i];
        if (fits && begins(board, path, at + 1, rest))
            return true;
    }
    utf8_next(&key);
    return tile->traits & TRAIT_WILD && begins(board, path, at + 1, key);
}

static bool is_on_board(const struct known *known)
{
    return known->claim.verdict == VERDICT_OK || known->claim.verdict == VERDICT_BONUS;
}

static enum verdict check_named(struct game *game, const struct path *path,
                                const struct known *known)
{
    struct scene *scene = &game->scene;
    const struct path *best = listed(&scene->board, &known->paths, path, SIZE_MAX);
    enum verdict verdict =
        is_on_board(known) && !best ? VERDICT_NOT_ON_BOARD : known->claim.verdict;
    bool is_prefix = false;
    struct trace trace;
    for (const struct known *other = game->words; other < game->words + game->count; other++)
        is_prefix |= other->word && span_starts(span_of(other->key), known->key) &&
                     strlen(other->key) > strlen(known->key);
    if (!is_legal(scene, path, scene->rules.swaps)) {
        SCENE_EXPECT(scene, !best);
        verdict = VERDICT_BAD_PATH;
        is_prefix = false;
    }
    assert_true(trace_judge(&game->query, path, known->claim.text, &game->forms, &trace));
    SCENE_EXPECT(scene, trace.verdict == verdict);
    SCENE_EXPECT(scene, trace.is_prefix == is_prefix);
    SCENE_EXPECT(scene, trace.path.score == (best && verdict == VERDICT_OK ? best->score : 0));
    if (verdict == VERDICT_OK)
        scene_check_path(scene, &trace.path, span_of(known->key));
    return verdict;
}

static enum verdict check_unnamed(struct game *game, const struct path *path)
{
    struct scene *scene = &game->scene;
    const struct known *best = NULL;
    uint64_t score = 0;
    bool has_bonus = false;
    bool is_prefix = false;
    struct trace trace;
    for (const struct known *known = game->words; known < game->words + game->count; known++) {
        const struct path *own = listed(&scene->board, &known->paths, path, 0);
        is_prefix |= known->word && begins(&scene->board, path, 0, span_of(known->key));
        has_bonus |= own && known->claim.verdict == VERDICT_BONUS;
        if (own && known->claim.verdict == VERDICT_OK &&
            (!best || own->score > score ||
             (own->score == score && word_compare(known->word, best->word) < 0))) {
            best = known;
            score = own->score;
        }
    }
    const bool may_follow = is_legal(scene, path, 0);
    assert_true(trace_judge(&game->query, path, (struct span){0}, &game->forms, &trace));
    SCENE_EXPECT(scene, (trace.verdict == VERDICT_BAD_PATH) == !may_follow);
    SCENE_EXPECT(scene, (trace.verdict == VERDICT_OK) == (best != NULL));
    SCENE_EXPECT(scene, (trace.verdict == VERDICT_BONUS) == (has_bonus && !best));
    SCENE_EXPECT(scene, trace.verdict != VERDICT_NOT_ON_BOARD && trace.path.score == score);
    SCENE_EXPECT(scene, trace.is_prefix == (may_follow && is_prefix));
    if (best) {
        SCENE_EXPECT(scene, span_equal(trace.text, word_spelling(best->word)));
        scene_check_path(scene, &trace.path, span_of(best->key));
    }
    return trace.verdict;
}

/* Half are paths of the word, and the rest wander, mostly from one cell to a neighbour. */
static struct path draw_path(struct scene *scene, const struct known *known, struct move *moves)
{
    if (known->paths.count && scene_below(scene, 2))
        return known->paths.paths[scene_below(scene, known->paths.count)];
    const uint32_t count = 1 + scene_below(scene, scene_below(scene, 4) ? 4 : MOVES_MAX);
    for (size_t i = 0; i < count; i++) {
        size_t tries = 4;
        do
            moves[i] = (struct move){scene_below(scene, scene->board.cell_count), 0};
        while (--tries && !is_legal(scene, &(struct path){moves, (uint32_t)i + 1, 0, 0}, 1));
    }
    return (struct path){.moves = moves, .count = count};
}

TEST(trace_agrees_with_paths_and_check)
{
    static const enum verdict common[] = {VERDICT_OK,     VERDICT_TOO_SHORT, VERDICT_TOO_LONG,
                                          VERDICT_BANNED, VERDICT_BONUS,     VERDICT_BAD_PATH};
    size_t named[VERDICT_BAD_PATH + 1] = {0};
    size_t unnamed[VERDICT_BAD_PATH + 1] = {0};
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct game *game = start_game(seed);
        for (size_t i = 0; i < 100; i++) {
            struct move moves[MOVES_MAX];
            const struct known *known = &game->words[scene_below(&game->scene, game->count)];
            const struct path path = draw_path(&game->scene, known, moves);
            named[check_named(game, &path, known)]++;
            unnamed[check_unnamed(game, &path)]++;
        }
        end_game(game);
    }
    for (size_t i = 0; i < COUNT_OF(common); i++)
        assert_true(named[common[i]] >= 20 && unnamed[common[i]] >= 20);
    assert_true(named[VERDICT_NOT_ON_BOARD] >= 20 && unnamed[VERDICT_NOT_A_WORD] >= 20);
}

static bool starts_at(const struct known *known, uint32_t cell, uint32_t through)
{
    const struct ranked_paths *ranked = &known->paths;
    for (const struct path *path = ranked->paths; path < ranked->paths + ranked->count; path++)
        for (size_t i = 0; path->moves[0].cell == cell && i < path->count; i++)
            if (through == NO_CELL || path->moves[i].cell == through)
                return true;
    return false;
}

TEST(starts_agree_with_paths)
{
    size_t total = 0;
    for (uint32_t seed = 300; seed < 450; seed++) {
        struct game *game = start_game(seed);
        struct scene *scene = &game->scene;
        struct query query = game->query;
        struct solution solution;
        uint32_t starts[12] = {0};
        query.wants = WANT_STARTS;
        query.through = seed % 7 < 2 ? scene_below(scene, scene->board.cell_count) : NO_CELL;
        for (const struct known *known = game->words; known < game->words + game->count; known++) {
            const struct known *first = game->words;
            while (first->word != known->word)
                first++;
            for (uint32_t cell = 0; first == known && cell < scene->board.cell_count; cell++)
                starts[cell] +=
                    known->claim.verdict == VERDICT_OK && starts_at(known, cell, query.through);
        }
        assert_true(search_solve(&query, scene->workspace, &solution));
        for (uint32_t cell = 0; cell < scene->board.cell_count; cell++) {
            SCENE_EXPECT(scene, solution.tile_starts[cell] == starts[cell]);
            total += starts[cell];
        }
        end_game(game);
    }
    assert_true(total > 1000);
}

/* Listing these paths would never end. */
TEST(starts_are_found_among_countless_paths)
{
    static const struct {
        const char *word, *keys, *board;
    } rows[] = {
        {"aaaaaaaaaaaaaaaaaaaaaaaaa", "", "aaaaa/aaaaa/aaaaa/aaaaa/aaaaa"},
        {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "", "aaaaaa/aaaaaa/aaaaaa/aaaaaa/aaaaaa/aaaaaa"},
        {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "reuse=revisit", "aaaa/aaaa/aaaa/aaaa"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct scene scene;
        struct solution solution;
        scene_given(&scene, rows[i].word, rows[i].keys, rows[i].board);
        const struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_STARTS,
                                    NO_CELL};
        assert_int_equal(search_solve_by(&general_method, &query, scene.workspace, &solution),
                         OUTCOME_SOLVED);
        for (size_t cell = 0; cell < scene.board.cell_count; cell++)
            SCENE_EXPECT(&scene, solution.tile_starts[cell] == 1);
        scene_free(&scene);
    }
}

/* Such boards are covered after a few paths, and the rest of the search only seeks new starts. */
TEST(starts_agree_with_the_reference_on_repetitive_boards)
{
    static const char *const tiles[] = {"a",     "a",      "a",      "?", "?",
                                        "(a|b)", "(a|aa)", "(a-|b)", "b", "."};
    static const char *const keys[] = {"", "adjacency=rook", "reuse=revisit max_length=4",
                                       "swaps=1 max_length=4", "adjacency=rook wrap=true swaps=2"};
    struct random random = {1};
    for (size_t trial = 0; trial < 200; trial++) {
        struct buffer board = {0};
        struct scene scene;
        struct solution solution;
        const size_t columns = trial % 21 ? 3 : 23;
        const size_t kinds = 1 + random_below(&random, COUNT_OF(tiles));
        for (size_t cell = 1; cell <= 3 * columns; cell++)
            buffer_printf(&board, "%s%s", tiles[random_below(&random, kinds)],
                          cell % columns ? "" : "/");
        scene_given(&scene, "aaa,baa,aaaa,abaa,aaaab,aaaaaa", keys[trial % COUNT_OF(keys)],
                    buffer_string(&board));
        const uint32_t through = trial % 4 ? NO_CELL : (uint32_t)random_below(&random, 3 * columns);
        const struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_STARTS,
                                    through};
        reference_solve(&scene.reference,
                        &(struct reference_query){&scene.board, &scene.rules, through, true});
        assert_int_equal(search_solve_by(&general_method, &query, scene.workspace, &solution),
                         OUTCOME_SOLVED);
        for (size_t cell = 0; cell < scene.board.cell_count; cell++)
            SCENE_EXPECT(&scene, solution.tile_starts[cell] == scene.reference.tile_starts[cell]);
        buffer_free(&board);
        scene_free(&scene);
    }
}

/* Forty tiles of one or two letters spell sixty in 10^11 ways. */
TEST(the_best_of_countless_readings_is_found)
{
    enum { TILES = 40, LETTERS = 60 };
    struct buffer board = {0};
    struct move moves[TILES];
    struct word_forms forms = {0};
    struct scene scene;
    char word[LETTERS + 1] = "";
    memset(word, 'a', LETTERS);
    for (uint32_t cell = 0; cell < TILES; cell++) {
        buffer_add_text(&board, cell % 2 ? "(a|aa:tl)" : "(a|aa)");
        moves[cell] = (struct move){cell, 0};
    }
    buffer_add_byte(&board, '/');
    scene_given(&scene, word, "points=none letter_values=a:1 swaps=3", buffer_string(&board));
    const struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS, NO_CELL};
    const struct span texts[] = {{0}, span_of(word)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct trace trace;
        assert_true(
            trace_judge(&query, &(struct path){moves, TILES, 0, 0}, texts[i], &forms, &trace));
        assert_int_equal(trace.path.score, TILES / 2 * (1 + 2 * 3));
    }
    word_forms_free(&forms);
    buffer_free(&board);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trace_agrees_with_paths_and_check),
        cmocka_unit_test(starts_agree_with_paths),
        cmocka_unit_test(starts_are_found_among_countless_paths),
        cmocka_unit_test(starts_agree_with_the_reference_on_repetitive_boards),
        cmocka_unit_test(the_best_of_countless_readings_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

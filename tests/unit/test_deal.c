/* Rolling, refereeing and optimizing. */
#include "common/protocol/wire.h"
#include "daemon/deal/optimize.h"
#include "daemon/deal/roll.h"
#include "daemon/referee/referee.h"
#include "daemon/search/search.h"
#include "tests/unit/scene.h"

#define WORDS "ace,aced,bad,bead,cab,cage,dab,deaf,egg,fade,fig,hag,head,hid,ice,jab,lab,lack,lid"

/* No letter is on two dice, so a tile tells its die. */
static void open_tray(struct scene *scene, struct tray *tray, const char *contains)
{
    struct error error;
    scene_given(scene, WORDS, "dice=ab,cd,ef,gh,ij,kl", "a");
    struct tray_order order = {
        &scene->lexicon, &scene->rules, 2, 3, true, .contains = span_of(contains), .cell_limit = 6};
    if (!tray_init(tray, &order, scene->workspace, &error))
        fail_msg("%s", error.message);
}

static uint32_t face_at(const struct tray *tray, size_t cell)
{
    return board_tile_at(&tray->board, cell)->faces[0].letters[0] - 'a';
}

static void expect_each_die_once(const struct tray *tray)
{
    unsigned dice = 0;
    for (size_t cell = 0; cell < 6; cell++)
        dice |= 1U << face_at(tray, cell) / 2;
    assert_int_equal(dice, 077);
}

TEST(every_face_comes_up_evenly_in_every_cell)
{
    struct scene scene;
    struct tray tray;
    struct error error;
    size_t counts[6][12] = {0};
    open_tray(&scene, &tray, "");
    for (uint64_t i = 0; i < 48000; i++) {
        struct random random = random_start(span_of("even"), i);
        assert_true(shake_all(&tray, &random, &error));
        expect_each_die_once(&tray);
        for (size_t cell = 0; cell < 6; cell++)
            counts[cell][face_at(&tray, cell)]++;
    }
    for (size_t i = 0; i < 72; i++) /* 4000, give or take four standard deviations */
        assert_in_range(counts[i / 12][i % 12], 3758, 4242);
    scene_free(&scene);
}

TEST(rolled_boards_meet_their_constraints)
{
    static const struct {
        uint64_t min_words, max_words;
        bool no_dead_tiles;
        const char *contains;
    } rows[] = {{3, 99, false, ""}, {0, 0, false, ""}, {1, 2, false, "lid"}, {0, 99, true, ""}};
    for (size_t i = 0; i < 10 * COUNT_OF(rows); i++) {
        struct scene scene;
        struct tray tray;
        struct solution solution;
        struct error error;
        size_t row = i % COUNT_OF(rows);
        struct constraints wanted = {.min_words = rows[row].min_words,
                                     .max_words = rows[row].max_words,
                                     .max_score = UINT64_MAX,
                                     .no_dead_tiles = rows[row].no_dead_tiles,
                                     .tries = 100000,
                                     .max_bonus_words = UINT64_MAX};
        open_tray(&scene, &tray, rows[row].contains);
        if (!roll_board(&tray, &wanted, random_start(span_of("roll"), i), &solution, &error))
            fail_msg("row %zu: %s", row, error.message);
        expect_each_die_once(&tray);
        reference_solve(&scene.reference,
                        &(struct reference_query){&tray.board, &scene.rules, NO_CELL, true});
        assert_in_range(scene.reference.count, wanted.min_words, wanted.max_words);
        assert_int_equal(scene.reference.score, solution.score);
        assert_true(!wanted.no_dead_tiles || !reference_dead_tiles(&scene.reference, &tray.board));
        assert_true(!rows[row].contains[0] ||
                    reference_found(&scene.reference, span_of(rows[row].contains)));
        scene_free(&scene);
    }
}

TEST(the_referee_accepts_each_word_of_the_solution_once)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct scene scene;
        struct solution solution;
        struct claim claims[600];
        bool *is_claimed = NULL;
        size_t count = 0;
        scene_random(&scene, seed, 3, 3, WITH_CHOICES | WITH_WILDS);
        struct span lists[] = {buffer_span(&scene.words), buffer_span(&scene.extra)};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for (struct span word; wire_next_item(&lists[i], &word);)
                claims[count++] = (struct claim){.text = word};
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_WORDS, NO_CELL};
        assert_true(search_solve(&query, scene.workspace, &solution));
        assert_true(referee_judge(&query, &solution, claims, count, SHARED_CANCEL, &is_claimed));
        uint64_t score = 0;
        size_t accepted = 0;
        for (size_t i = 0; i < count; i++) {
            accepted += claims[i].verdict == VERDICT_OK;
            score += claims[i].verdict == VERDICT_OK ? claims[i].hit->path.score : 0;
        }
        SCENE_EXPECT(&scene, accepted == solution.count && score == solution.score);
        scene_free(&scene);
    }
}

/* Each range gets a new tray, which knows only the saved state. Returns the best score. Without
 * dice the search breeds, and on so small a board the first run has time for that. */
static uint64_t optimize_in_stretches(bool has_dice, uint64_t length, struct buffer *saved)
{
    uint64_t best = 0;
    for (uint64_t first = 0; first < 600; first += length) {
        struct scene scene;
        struct tray tray;
        struct best_boards found;
        struct error error;
        struct buffer state = {0};
        const struct step_range range = {.seed = span_of("best"),
                                         .first = first,
                                         .count = length,
                                         .run_length = 380,
                                         .state = buffer_span(saved),
                                         .target = UINT64_MAX,
                                         .top = 1};
        open_tray(&scene, &tray, "");
        if (!has_dice) {
            const struct tray_order order = {&scene.lexicon, &scene.rules, .cell_limit = 6,
                                             .fixed = span_of("**a/(*:dw)**"), .shuns_dice = true};
            assert_true(tray_init(&tray, &order, scene.workspace, &error));
        }
        assert_true(optimize_steps(&tray, &range, &found, &state, &error));
        if (has_dice)
            expect_each_die_once(&tray);
        else
            assert_int_equal(face_at(&tray, 2), 0);
        best = found.best[0].score > best ? found.best[0].score : best;
        buffer_free(saved);
        *saved = state;
        scene_free(&scene);
    }
    return best;
}

TEST(optimizing_in_stretches_equals_one_stretch)
{
    static const uint64_t lengths[] = {1, 50, 120};
    for (int has_dice = 0; has_dice < 2; has_dice++) {
        struct buffer whole = {0};
        struct buffer cut = {0};
        const uint64_t best = optimize_in_stretches(has_dice, 600, &whole);
        assert_true(best > 0);
        assert_int_equal(span_count(buffer_span(&whole), '/') == 0, has_dice);
        for (size_t i = 0; i < COUNT_OF(lengths); i++) {
            assert_int_equal(optimize_in_stretches(has_dice, lengths[i], &cut), best);
            expect_text(buffer_span(&cut), buffer_string(&whole));
        }
        buffer_free(&whole);
        buffer_free(&cut);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_face_comes_up_evenly_in_every_cell),
        cmocka_unit_test(rolled_boards_meet_their_constraints),
        cmocka_unit_test(the_referee_accepts_each_word_of_the_solution_once),
        cmocka_unit_test(optimizing_in_stretches_equals_one_stretch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

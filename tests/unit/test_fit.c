/* Boards made from given words, judged by the reference solver. */
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/text/notation.h"
#include "daemon/fit/sizing.h"
#include "tests/unit/scene.h"

enum { WORDS_MAX = 40, CELLS_MAX = 100 };

/* A request in a scene's rules. The board that it makes takes the place of the scene's. */
struct trial {
    struct scene scene;
    struct fitting fitting;
    struct wanted_word words[WORDS_MAX];
    struct buffer keys[WORDS_MAX];
    struct buffer fixed, avoided;
    struct dictionary *avoid;
    struct tray tray;
    struct path paths[WORDS_MAX];
    struct error error;
};

static void want(struct trial *trial, struct span key)
{
    size_t *count = &trial->fitting.word_count;
    for (size_t i = 0; i < *count; i++)
        if (span_equal(trial->words[i].key, key))
            return;
    assert_true(*count < WORDS_MAX);
    buffer_add_span(&trial->keys[*count], key);
    trial->words[*count] =
        (struct wanted_word){buffer_span(&trial->keys[*count]), buffer_span(&trial->keys[*count])};
    ++*count;
}

static bool run(struct trial *trial, uint64_t steps)
{
    struct scene *scene = &trial->scene;
    if (trial->avoided.size)
        trial->avoid = compile_words(scene->reference.folding, buffer_string(&trial->avoided), "");
    trial->fitting.frame =
        (struct tray_order){&scene->lexicon, &scene->rules, .fixed = buffer_span(&trial->fixed),
                            .cell_limit = CELLS_MAX};
    trial->fitting.words = trial->words;
    trial->fitting.order.avoided.lists[0] = trial->avoid;
    trial->fitting.order.steps = steps;
    if (!sizing_fit(&trial->fitting, scene->random, scene->workspace, &trial->tray, trial->paths,
                    &trial->error)) {
        assert_int_equal(trial->error.code, ERROR_UNMET);
        return false;
    }
    scene->board = trial->tray.board;
    scene->text.size = 0;
    board_print(&scene->board, &scene->text);
    return true;
}

static void expect_no_proof(struct trial *trial)
{
    if (!span_starts(span_of(trial->error.message), "steps:"))
        fail_msg("%s\nfixed %s, rules %s, from %s", trial->error.message,
                 buffer_string(&trial->fixed), buffer_string(&trial->scene.keys),
                 buffer_string(&trial->scene.text));
}

static void trial_free(struct trial *trial)
{
    for (size_t i = 0; i < WORDS_MAX; i++)
        buffer_free(&trial->keys[i]);
    buffer_free(&trial->fixed);
    buffer_free(&trial->avoided);
    dictionary_release(trial->avoid);
    scene_free(&trial->scene);
}

/* Solves the scene's board for some words, of any length. The caller frees the result. */
static struct reference look_for(const struct scene *scene, struct span words, bool counts_tiles)
{
    struct reference reference = {.folding = scene->reference.folding};
    struct rules rules = scene->rules;
    rules.min_length = 1;
    rules.max_length = WORD_LETTERS_MAX;
    for (struct span word; wire_next_item(&words, &word);)
        reference_add(&reference, word);
    reference_solve(&reference,
                    &(struct reference_query){&scene->board, &rules, NO_CELL, counts_tiles});
    return reference;
}

static size_t count_found(const struct scene *scene, struct span words)
{
    struct reference reference = look_for(scene, words, false);
    const size_t count = reference.count;
    reference_free(&reference);
    return count;
}

static bool spells(const struct board *board, const struct path *path, size_t at, struct span key)
{
    if (at == path->count)
        return key.size == 0;
    const struct tile *tile = board_tile_at(board, path->moves[at].cell);
    const struct face other = {.length = 1, .letters = {path->moves[at].letter}};
    for (size_t i = 0; i < (other.letters[0] ? 1U : tile->face_count); i++) {
        const struct face *face = other.letters[0] ? &other : &tile->faces[i];
        bool fits = (!face->only_first || at == 0) && (!face->only_last || at + 1 == path->count);
        struct span rest = key;
        for (size_t k = 0; fits && k < face->length; k++)
            fits = rest.size && utf8_next(&rest) == face->letters[k];
        if (fits && spells(board, path, at + 1, rest))
            return true;
    }
    return false;
}

static void check_path(struct scene *scene, const struct path *path, struct span key)
{
    size_t swaps = 0;
    for (size_t i = 0; i < path->count; i++) {
        const uint32_t cell = path->moves[i].cell;
        const struct tile *tile = board_tile_at(&scene->board, cell);
        SCENE_EXPECT(scene, !tile_is_blocked(tile));
        swaps += path->moves[i].letter && !(tile->traits & TRAIT_WILD);
        SCENE_EXPECT(scene, i == 0 || reference_adjacent(&scene->board, &scene->rules,
                                                         path->moves[i - 1].cell, cell));
        for (size_t k = 0; scene->rules.reuse == REUSE_NEVER && k < i; k++)
            SCENE_EXPECT(scene, path->moves[k].cell != cell);
    }
    SCENE_EXPECT(scene, swaps <= scene->rules.swaps && spells(&scene->board, path, 0, key));
}

/* The sides are those of the open cells. */
static bool spans(const struct board *board, const struct path *path)
{
    for (int axis = 0; axis < 2; axis++) {
        size_t least[2] = {SIZE_MAX, SIZE_MAX};
        size_t most[2] = {0};
        for (uint32_t cell = 0; cell < board->cell_count; cell++) {
            const size_t place = axis ? cell % board->columns : cell / board->columns;
            bool is_in[2] = {!tile_is_blocked(board_tile_at(board, cell)), false};
            for (size_t i = 0; i < path->count; i++)
                is_in[1] |= path->moves[i].cell == cell;
            for (size_t i = 0; i < 2; i++) {
                least[i] = is_in[i] ? size_min(least[i], place) : least[i];
                most[i] = is_in[i] ? size_max(most[i], place) : most[i];
            }
        }
        if (least[0] == least[1] && most[0] == most[1])
            return true;
    }
    return false;
}

static void check_board(struct trial *trial)
{
    struct scene *scene = &trial->scene;
    for (size_t i = 0; i < trial->fitting.word_count; i++) {
        SCENE_EXPECT(scene, count_found(scene, trial->words[i].key) == 1);
        check_path(scene, &trial->paths[i], trial->words[i].key);
        SCENE_EXPECT(scene, &trial->words[i] != trial->fitting.order.span ||
                                spans(&scene->board, &trial->paths[i]));
    }
    SCENE_EXPECT(scene, count_found(scene, buffer_span(&trial->avoided)) == 0);
    struct span made = buffer_span(&scene->text);
    for (struct span frame = buffer_span(&trial->fixed); made.size;) {
        const struct span asked = notation_next_tile(&frame);
        const struct span tile = notation_next_tile(&made);
        if (span_has(asked, '*'))
            SCENE_EXPECT(scene,
                         !span_has(tile, '.') && span_has(tile, ':') == span_has(asked, ':'));
        else
            SCENE_EXPECT(scene, span_equal(tile, asked));
    }
}

/* Frees most of the cells whose tiles the search could write itself. */
static void make_frame(struct trial *trial)
{
    const struct board *board = &trial->scene.board;
    const size_t one_in = 1 + scene_below(&trial->scene, 2) * 20 + scene_below(&trial->scene, 8);
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        const struct tile *tile = board_tile_at(board, cell);
        const bool is_letter = !tile->traits && tile->face_count;
        if ((is_letter || (board->cells[cell] == TILE_QU && board->q_is_qu)) &&
            scene_below(&trial->scene, one_in))
            buffer_add_text(&trial->fixed, scene_below(&trial->scene, 8) ? "*" : "(*:dw)");
        else
            board_print_tile(board, tile_is_blocked(tile) ? TILE_BLOCKED : board->cells[cell],
                             &trial->fixed);
        buffer_add_text(&trial->fixed, (cell + 1) % board->columns ? "" : "/");
    }
}

/* Takes words that the scene's board has, and avoids some that it lacks. */
static void draw_words(struct trial *trial)
{
    struct scene *scene = &trial->scene;
    struct reference all = look_for(scene, buffer_span(&scene->words), false);
    struct word_forms forms = {0};
    for (size_t count = 1 + scene_below(scene, WORDS_MAX); all.count && count; count--)
        want(trial, span_of(all.words[scene_below(scene, all.count)]->key));
    const size_t one_in = scene_below(scene, 2) ? 3 + scene_below(scene, 30) : 0;
    for (struct span rest = buffer_span(&scene->words), word;
         one_in && wire_next_item(&rest, &word);) {
        letters_normalize(&all.folding, word, &forms);
        if (scene_below(scene, one_in) == 0 && !reference_found(&all, buffer_span(&forms.key)))
            wire_add_item(&trial->avoided, word);
    }
    word_forms_free(&forms);
    reference_free(&all);
}

TEST(the_words_of_a_real_board_are_fitted_and_never_called_impossible)
{
    static const uint32_t sizes[][2] = {{1, 5}, {2, 2}, {3, 3}, {2, 6},
                                        {4, 4}, {5, 4}, {6, 6}, {9, 8}};
    size_t tried = 0;
    size_t fitted = 0;
    for (uint32_t seed = 0; seed < 600; seed++) {
        struct trial trial = {0};
        const uint32_t *size = sizes[seed % COUNT_OF(sizes)];
        const unsigned features[] = {WITH_FEW, WITH_CHOICES, WITH_CHOICES | WITH_WILDS | WITH_FEW,
                                     size[0] < 4 ? WITH_ALL : 0, WITH_CHOICES | WITH_FEW};
        scene_random(&trial.scene, seed, size[0], size[1], features[seed % COUNT_OF(features)]);
        draw_words(&trial);
        make_frame(&trial);
        tried += trial.fitting.word_count > 0;
        if (trial.fitting.word_count && run(&trial, 30000)) {
            check_board(&trial);
            fitted++;
        } else if (trial.fitting.word_count) {
            expect_no_proof(&trial);
        }
        trial_free(&trial);
    }
    assert_in_range(fitted, size_max(tried * 9 / 10, 500), tried);
}

static bool are_crossed(const struct board *board, const struct move *a, const struct move *b)
{
    const uint32_t columns = board->columns;
    const uint32_t corners[2] = {a[0].cell / columns * columns + a[1].cell % columns,
                                 a[1].cell / columns * columns + a[0].cell % columns};
    return (b[0].cell == corners[0] && b[1].cell == corners[1]) ||
           (b[0].cell == corners[1] && b[1].cell == corners[0]);
}

static void check_cover(struct trial *trial)
{
    struct scene *scene = &trial->scene;
    const struct path *end = trial->paths + trial->fitting.word_count;
    size_t uses[CELLS_MAX] = {0};
    check_board(trial);
    for (const struct path *path = trial->paths; path < end; path++) {
        struct reference alone = look_for(scene, trial->words[path - trial->paths].key, true);
        size_t reached = 0;
        for (size_t cell = 0; cell < scene->board.cell_count; cell++)
            reached += alone.tile_words[cell];
        reference_free(&alone);
        SCENE_EXPECT(scene, reached == path->count);
        for (size_t i = 0; i < path->count; i++)
            uses[path->moves[i].cell]++;
        for (const struct path *other = trial->paths; other < path; other++)
            for (size_t i = 0; i + 1 < path->count; i++)
                for (size_t k = 0; k + 1 < other->count; k++)
                    SCENE_EXPECT(scene,
                                 !are_crossed(&scene->board, &path->moves[i], &other->moves[k]));
    }
    for (size_t cell = 0; cell < scene->board.cell_count; cell++)
        SCENE_EXPECT(scene, uses[cell] == !tile_is_blocked(board_tile_at(&scene->board, cell)));
}

/* Cuts words from a path that winds along the rows, past some holes, and fixes a few of its
 * letters. With `alphabet` 0 no two cells have the same letter, so those words are sure to make a
 * cover. */
static void cut_words(struct trial *trial, uint32_t rows, uint32_t columns, uint32_t alphabet)
{
    struct scene *scene = &trial->scene;
    uint32_t letters[CELLS_MAX] = {0};
    struct buffer word = {0};
    for (uint32_t i = 0; i < rows * columns; i++) {
        const uint32_t cell =
            i / columns % 2 ? i / columns * columns + columns - 1 - i % columns : i;
        if (i >= columns && scene_below(scene, 15) == 0) {
            letters[cell] = '.';
        } else {
            letters[cell] = alphabet ? 'z' - scene_below(scene, alphabet) : 0x4e00 + i;
            buffer_add_letter(&word, letters[cell]);
        }
        const bool is_over =
            letters[cell] == '.' || i + 1 == rows * columns ||
            (i >= columns && utf8_length(buffer_span(&word)) > 3 && scene_below(scene, 3) == 0);
        if (is_over && word.size)
            want(trial, buffer_span(&word));
        word.size = is_over ? 0 : word.size;
    }
    for (uint32_t cell = 0; cell < rows * columns; cell++) {
        buffer_add_letter(&trial->fixed, letters[cell] == '.' || (letters[cell] != 'q' &&
                                                                  scene_below(scene, 20) == 0)
                                             ? letters[cell]
                                             : '*');
        buffer_add_text(&trial->fixed, (cell + 1) % columns ? "" : "/");
    }
    buffer_free(&word);
}

TEST(a_cover_has_each_cell_in_one_word_no_crossing_and_one_place_for_each_word)
{
    static const char *const rules[] = {"", "q=q", "adjacency=rook", "wrap=true",
                                        "adjacency=rook wrap=true"};
    size_t covered[2] = {0};
    for (uint32_t seed = 0; seed < 400; seed++) {
        struct trial trial = {.fitting.order.is_cover = true};
        const uint32_t alphabet = seed % 2 ? 8 + seed % 17 : 0;
        scene_given(&trial.scene, "word", rules[seed % COUNT_OF(rules)], "a");
        trial.scene.random = random_start(span_of("cover"), seed);
        const uint32_t rows = 2 + scene_below(&trial.scene, 7);
        cut_words(&trial, rows, 2 + scene_below(&trial.scene, 5), alphabet);
        trial.fitting.order.span = seed % 3 ? NULL : trial.words; /* it has the whole first row */
        if (seed % 4 == 1)
            buffer_add_text(&trial.avoided, "zyx,wv,tzt,syu");
        if (run(&trial, 20000)) {
            check_cover(&trial);
            covered[seed % 2]++;
        } else if (!alphabet) {
            expect_no_proof(&trial);
        }
        trial_free(&trial);
    }
    assert_in_range(covered[0], 180, 200);
    assert_in_range(covered[1], 100, 200);
}

TEST(a_word_spans_a_board_that_it_shares_with_others)
{
    static const char *const frames[] = {
        "****/****/****/****", ".***./*****/**.**/*****/.***.", "..../.***/.*a*/.***",
        "*******/*******/*******/*******/*******/*******/*******/*******/*******/*******"};
    static const char *const words[] = {"strange", "rant", "gear", "stare"};
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct trial trial = {0};
        scene_given(&trial.scene, "word", seed % 3 ? "" : "wrap=true", "a");
        trial.scene.random = random_start(span_of("span"), seed);
        buffer_add_text(&trial.fixed, frames[seed % COUNT_OF(frames)]);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            want(&trial, span_of(words[i]));
        trial.fitting.order.span = trial.words;
        if (!run(&trial, 100000))
            fail_msg("%s", trial.error.message);
        check_board(&trial);
        trial_free(&trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_words_of_a_real_board_are_fitted_and_never_called_impossible),
        cmocka_unit_test(a_cover_has_each_cell_in_one_word_no_crossing_and_one_place_for_each_word),
        cmocka_unit_test(a_word_spans_a_board_that_it_shares_with_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

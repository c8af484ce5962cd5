/* The search of one class, against the reference solver's score for each of its boards. */
#include "daemon/proof/prove.h"
#include "tests/unit/scene.h"

enum { SEEDS = 400, BOARDS_MAX = 1500, PIECES_MAX = 4096 };

struct trial {
    struct scene scene;
    uint64_t seed;
    struct random random;
    struct tray tray;
    struct problem problem;
    struct board_class class;
    struct buffer fixed;
    struct store store;
    size_t board_count, room;
    uint64_t merits[BOARDS_MAX], most;
    size_t times_found[BOARDS_MAX];
};

static size_t below(struct trial *trial, size_t limit)
{
    return random_below(&trial->random, limit);
}

#define PICK(trial, items) (items)[below(trial, COUNT_OF(items))]

/* The last alphabet has so many letters that the trie spells some with two symbols. */
static void add_words(struct trial *trial, struct buffer *words, size_t most_letters)
{
    static const char *const letters[] = {"a", "t", "e", "qu", "q", "u", "s"};
    const bool is_wide = below(trial, 6) == 0;
    const size_t alphabet = 2 + below(trial, COUNT_OF(letters) - 1);
    for (size_t count = 2 + below(trial, 300); count--; buffer_add_byte(words, ',')) {
        for (size_t length = 1 + below(trial, most_letters); length--;) {
            if (is_wide && below(trial, 2))
                buffer_add_letter(words, 0x4e00 + (uint32_t)below(trial, 40));
            else
                buffer_add_text(words, letters[below(trial, alphabet)]);
        }
    }
    buffer_add_text(words, "at");
}

static void add_rules(struct trial *trial, struct buffer *keys)
{
    static const char *const points[] = {"1:1",         "3:1,5:2,6:3",     "2:100,4:400+400",
                                         "1:7,3:0,4:9", "1:999983,3:1000", "1:1,4:1000000"};
    static const char *const others[] = {"", "", "length_factor=3:1000,5:1.5", "max_length=4",
                                         "length_bonus=2:5+3"};
    buffer_printf(keys, "min_length=%zu q=%s adjacency=%s wrap=%s points=%s %s",
                  1 + below(trial, 3), below(trial, 2) ? "q" : "qu",
                  below(trial, 3) ? "king" : "rook", below(trial, 4) ? "false" : "true",
                  PICK(trial, points), PICK(trial, others));
}

/* About one cell in `one_in` is fixed. */
static void add_frame(struct trial *trial, size_t rows, size_t columns, size_t one_in)
{
    static const char *const tiles[] = {"a", "t", "e", "q", "(q)", "(te)", "(at)", ".", "z"};
    for (size_t cell = 0; cell < rows * columns; cell++) {
        const bool is_free = cell < 3 || (cell < FREE_CELLS_MAX && below(trial, one_in));
        buffer_add_text(&trial->fixed, is_free ? "*" : PICK(trial, tiles));
        buffer_add_text(&trial->fixed, (cell + 1) % columns ? "" : "/");
    }
}

/* The first three cells have several letters, so that the class has a tree. */
static void choose_class(struct trial *trial, size_t widest)
{
    const size_t letter_count = trial->problem.letter_count;
    trial->board_count = 1;
    for (size_t place = 0; place < trial->problem.free_count; place++) {
        struct letter_set *set = &trial->class.cells[place];
        size_t count = place < 3 || below(trial, 8) ? 2 + below(trial, widest - 1) : 1;
        const size_t room = BOARDS_MAX / trial->board_count / (place < 2 ? 4 >> place : 1);
        count = size_min(size_min(count, letter_count), room);
        set->count = 0;
        for (size_t letter = 0; letter < letter_count; letter++)
            if (below(trial, letter_count - letter) < count - set->count)
                set->letters[set->count++] = (uint8_t)letter;
        assert_true(set->count);
        trial->board_count *= set->count;
    }
}

static struct filling board_of(const struct trial *trial, size_t number)
{
    struct filling board = {0};
    for (size_t place = 0; place < trial->problem.free_count; place++) {
        const struct letter_set *set = &trial->class.cells[place];
        board.letters[place] = set->letters[number % set->count];
        number /= set->count;
    }
    return board;
}

static size_t number_of(const struct trial *trial, const struct filling *board)
{
    size_t number = 0;
    for (size_t place = trial->problem.free_count; place--;) {
        const struct letter_set *set = &trial->class.cells[place];
        const uint8_t *letter = memchr(set->letters, board->letters[place], set->count);
        assert_non_null(letter);
        number = number * set->count + (size_t)(letter - set->letters);
    }
    return number;
}

static void score_every_board(struct trial *trial)
{
    const struct problem *problem = &trial->problem;
    struct reference *reference = &trial->scene.reference;
    for (size_t number = 0; number < trial->board_count; number++) {
        const struct filling board = board_of(trial, number);
        problem_fill(problem, &board);
        reference_solve(reference,
                        &(struct reference_query){problem->board, problem->rules, NO_CELL, false});
        trial->merits[number] = problem->goal == GOAL_SCORE ? reference->score : reference->count;
        trial->most = size_max(trial->most, trial->merits[number]);
    }
}

/* The trial's frame must be written. */
static void pose_problem(struct trial *trial, const char *words, const char *keys, enum goal goal)
{
    struct error error;
    scene_given(&trial->scene, words, keys, "a");
    const struct tray_order order = {&trial->scene.lexicon, &trial->scene.rules,
                                     .fixed = buffer_span(&trial->fixed), .cell_limit = 64};
    if (!tray_init(&trial->tray, &order, trial->scene.workspace, &error) ||
        !problem_init(&trial->problem, &trial->tray, goal, &error))
        fail_msg("%s", error.message);
    trial->store.workspace = trial->scene.workspace;
}

static void pose_random_problem(struct trial *trial, size_t most_letters)
{
    struct buffer words = {0};
    struct buffer keys = {0};
    add_words(trial, &words, most_letters);
    add_rules(trial, &keys);
    pose_problem(trial, buffer_string(&words), buffer_string(&keys),
                 below(trial, 4) ? GOAL_SCORE : GOAL_WORDS);
    buffer_free(&words);
    buffer_free(&keys);
}

static struct trial *trial_new(uint64_t seed)
{
    struct trial *trial = allocate(1, sizeof *trial);
    trial->seed = trial->random.state = seed;
    return trial;
}

static struct trial *trial_start(uint64_t seed, size_t widest)
{
    static const uint32_t shapes[][2] = {{1, 5}, {2, 2}, {2, 3}, {3, 2}, {3, 3}, {2, 5}, {3, 4}};
    struct trial *trial = trial_new(seed);
    const uint32_t *shape = PICK(trial, shapes);
    const bool is_large = shape[0] * shape[1] > 6;
    add_frame(trial, shape[0], shape[1], below(trial, 2) ? 3 : 100);
    pose_random_problem(trial, is_large ? 4 : 6);
    choose_class(trial, is_large ? 2 : widest);
    score_every_board(trial);
    return trial;
}

static void trial_free(struct trial *trial)
{
    store_free(&trial->store);
    scene_free(&trial->scene);
    buffer_free(&trial->fixed);
    free(trial);
}

static bool take_board(void *context, const struct filling *board, const struct solution *solution)
{
    struct trial *trial = context;
    const size_t number = number_of(trial, board);
    assert_int_equal(problem_merit(&trial->problem, solution), trial->merits[number]);
    trial->times_found[number]++;
    return --trial->room;
}

static struct proof proof_for(struct trial *trial, uint64_t target)
{
    static const struct symmetries none;
    return (struct proof){.problem = &trial->problem,
                          .symmetries = &none,
                          .target = target,
                          .store = &trial->store,
                          .memory = 256 * MIB,
                          .pause_at = UINT64_MAX,
                          .take_board = take_board,
                          .context = trial};
}

/* Each search may run out of memory, or of room for boards. Returns how many searches it took. */
static size_t search_in_pieces(struct trial *trial, struct proof *proof, bool is_cramped)
{
    struct workspace *workspace = trial->scene.workspace;
    const struct workspace_position start = workspace->position;
    struct board_class *stack = reallocate(NULL, PIECES_MAX, sizeof *stack);
    size_t searches = 0;
    stack[0] = trial->class;
    for (size_t count = 1; count; searches++) {
        const struct board_class class = stack[--count];
        trial->room = is_cramped ? 1 + below(trial, 200) : SIZE_MAX;
        proof->memory = is_cramped ? (200 + below(trial, 3000)) * KIB : proof->memory;
        assert_true(prove_class(proof, &class));
        assert_true(count + proof->rest_count <= PIECES_MAX);
        for (size_t i = 0; i < proof->rest_count; i++)
            stack[count++] = proof->rest[i];
        workspace_rewind(workspace, start);
        workspace->halt = HALT_NONE;
    }
    free(stack);
    return searches;
}

/* Fails unless a search gives just the boards that reach the target, each once. Returns how many
 * searches it took. */
static size_t expect_boards_from(struct trial *trial, uint64_t target, bool is_cramped)
{
    struct proof proof = proof_for(trial, target);
    memset(trial->times_found, 0, sizeof trial->times_found);
    const size_t searches = search_in_pieces(trial, &proof, is_cramped);
    for (size_t number = 0; number < trial->board_count; number++)
        if (trial->times_found[number] != (trial->merits[number] >= target))
            fail_msg("seed %d, target %d: board %d was found %d times", (int)trial->seed,
                     (int)target, (int)number, (int)trial->times_found[number]);
    return searches;
}

TEST(a_class_gives_each_board_that_reaches_the_target_once)
{
    size_t cut = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct trial *trial = trial_start(seed, 20);
        const uint64_t targets[] = {trial->most, trial->most + 1, trial->most - trial->most / 8,
                                    trial->merits[below(trial, trial->board_count)], 0};
        for (size_t i = 0; i < COUNT_OF(targets); i++)
            cut += expect_boards_from(trial, targets[i], (seed + i) % 2) > 1;
        trial_free(trial);
    }
    assert_true(cut > SEEDS / 2);
}

TEST(a_rising_target_ends_at_the_best_board)
{
    for (uint64_t seed = SEEDS; seed < SEEDS * 3 / 2; seed++) {
        struct trial *trial = trial_start(seed, 20);
        struct proof proof = proof_for(trial, seed % 2 ? 0 : trial->most / 2);
        proof.raises_target = true;
        search_in_pieces(trial, &proof, seed % 3 == 0);
        assert_int_equal(proof.best, trial->most);
        assert_int_equal(proof.target, trial->most + 1);
        trial_free(trial);
    }
}

TEST(a_bound_is_never_below_the_score_of_a_board_in_its_class)
{
    size_t finite = 0;
    for (uint64_t seed = 2 * (uint64_t)SEEDS; seed < 3 * (uint64_t)SEEDS; seed++) {
        struct trial *trial = trial_start(seed, LEVEL_LETTERS_MAX);
        struct proof proof = proof_for(trial, seed % 4 ? trial->most << seed % 4 : 1);
        uint64_t bound = 0;
        assert_true(prove_bound(&proof, &trial->class, &bound));
        assert_true(bound >= trial->most);
        finite += bound != UINT64_MAX;
        trial_free(trial);
    }
    assert_true(finite > SEEDS / 2);
}

/* Only one word fits, so no other can make up for a path that was wrongly dropped. The widest
 * board has fixed cells whose numbers are 32 apart. */
TEST(a_word_keeps_a_path_on_every_board_that_has_it)
{
    static const uint32_t shapes[][2] = {{2, 3}, {3, 3}, {2, 4}, {2, 32}};
    size_t checked = 0;
    for (uint64_t seed = 0; seed < 2 * (uint64_t)SEEDS; seed++) {
        struct trial *trial = trial_new(seed);
        struct buffer words = {0};
        struct buffer keys = {0};
        const uint32_t *shape = PICK(trial, shapes);
        add_frame(trial, shape[0], shape[1], 2);
        add_rules(trial, &keys);
        for (size_t length = 3 + below(trial, 3); length--;)
            buffer_add_text(&words, (const char *[]){"a", "t", "e", "te", "qu"}[below(trial, 5)]);
        buffer_add_text(&words, ",xyxyxyxyxyxyxyxyxyxy");
        pose_problem(trial, buffer_string(&words), buffer_string(&keys),
                     seed % 2 ? GOAL_SCORE : GOAL_WORDS);
        choose_class(trial, 5);
        score_every_board(trial);
        expect_boards_from(trial, size_max(trial->most, 1), false);
        checked += trial->most > 0;
        buffer_free(&words);
        buffer_free(&keys);
        trial_free(trial);
    }
    assert_true(checked > SEEDS / 4);
}

TEST(a_path_that_a_fixed_tile_makes_needless_is_not_counted)
{
    struct trial *trial = trial_new(0);
    struct error error;
    uint64_t bound = 0;
    buffer_add_text(&trial->fixed, "e*/**");
    pose_problem(trial, "tea,zzzzz", "", GOAL_WORDS);
    assert_true(class_parse(&trial->class, &trial->problem, span_of("tz,az,ez"), &error));
    struct proof proof = proof_for(trial, 1);
    assert_true(prove_bound(&proof, &trial->class, &bound));
    assert_int_equal(bound, 1);
    trial_free(trial);
}

/* Each cell has the same two letters, so that every symmetry of the board is one of the class. */
TEST(a_class_that_puts_letters_off_still_gives_an_image_of_each_board)
{
    enum { ROWS = 2, COLUMNS = 5, TRIALS = 40 };
    size_t put_off = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct trial *trial = trial_new(seed);
        struct symmetries symmetries;
        add_frame(trial, ROWS, COLUMNS, SIZE_MAX);
        pose_random_problem(trial, 4);
        symmetries_find(&symmetries, &trial->problem);
        for (size_t place = 0; place < trial->problem.free_count; place++)
            trial->class.cells[place] = (struct letter_set){2, {0, 1}};
        trial->board_count = (size_t)1 << ROWS * COLUMNS;
        score_every_board(trial);
        struct proof proof = proof_for(trial, trial->merits[below(trial, trial->board_count)]);
        proof.symmetries = &symmetries;
        put_off += search_in_pieces(trial, &proof, false) > 1;
        for (size_t number = 0; number < trial->board_count; number++) {
            const struct filling board = board_of(trial, number);
            size_t found = 0;
            for (size_t i = 0; i < symmetries.count; i++) {
                struct filling image = {0};
                for (size_t place = 0; place < trial->problem.free_count; place++)
                    image.letters[place] = board.letters[symmetries.all[i].from[place]];
                found += trial->times_found[number_of(trial, &image)];
            }
            assert_int_equal(found > 0, trial->merits[number] >= proof.target);
        }
        trial_free(trial);
    }
    assert_true(put_off > TRIALS / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_gives_each_board_that_reaches_the_target_once),
        cmocka_unit_test(a_rising_target_ends_at_the_best_board),
        cmocka_unit_test(a_bound_is_never_below_the_score_of_a_board_in_its_class),
        cmocka_unit_test(a_word_keeps_a_path_on_every_board_that_has_it),
        cmocka_unit_test(a_path_that_a_fixed_tile_makes_needless_is_not_counted),
        cmocka_unit_test(a_class_that_puts_letters_off_still_gives_an_image_of_each_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

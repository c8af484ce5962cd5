/* Tiers, and changes in two layers: each must answer as a plain dictionary of the same words. */
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "daemon/search/general/general.h"
#include "daemon/search/large/large.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/search/small/small.h"
#include "tests/unit/scene.h"

enum { LISTS_MAX = 4 };

static const struct method *const methods[] = {&small_method, &large_method, &general_method};

/* `lists` ends with NULL. */
static struct dictionary *compile_tiers(struct folding folding, const char *words,
                                        const char *const *lists)
{
    struct collection collection = {.options.folding = folding};
    struct error error;
    for (struct span rest = span_of(words), word; wire_next_item(&rest, &word);)
        collection_add(&collection, word, false);
    for (size_t tier = 1; lists[tier - 1]; tier++) {
        collection_open_tiers(&collection, tier);
        for (struct span rest = span_of(lists[tier - 1]), word; wire_next_item(&rest, &word);)
            collection_add_to_tier(&collection, tier, word);
    }
    struct dictionary *dictionary = compile_dictionary(&collection, &error);
    assert_non_null(dictionary);
    collection_free(&collection);
    return dictionary;
}

/* A scene's words with random tiers, and its changes dealt between a connection and a request. */
struct tiered {
    struct scene scene;
    struct buffer lists[LISTS_MAX];
    size_t list_count;
    struct dictionary *dictionary, *common;
    struct lexicon connection, request, expected;
};

static bool list_holds(const struct scene *scene, struct span list, struct span word)
{
    static struct word_forms wanted;
    static struct word_forms listed;
    letters_normalize(&scene->reference.folding, word, &wanted);
    for (struct span entry; wire_next_item(&list, &entry);) {
        letters_normalize(&scene->reference.folding, entry, &listed);
        if (span_equal(buffer_span(&listed.key), buffer_span(&wanted.key)))
            return true;
    }
    return false;
}

static size_t plain_tier(const struct tiered *tiered, struct span word)
{
    size_t tier = 1;
    if (list_holds(&tiered->scene, buffer_span(&tiered->scene.extra), word))
        return 1;
    while (tier <= tiered->list_count &&
           !list_holds(&tiered->scene, buffer_span(&tiered->lists[tier - 1]), word))
        tier++;
    return tier;
}

static void deal_in_two(struct scene *scene, const struct buffer *words, struct buffer halves[2])
{
    for (struct span rest = buffer_span(words), word; wire_next_item(&rest, &word);)
        for (uint32_t places = 1 + scene_below(scene, 3), i = 0; i < 2; i++)
            if (places >> i & 1)
                wire_add_item(&halves[i], word);
}

static void open_changes(struct tiered *tiered)
{
    struct buffer extra[2] = {0};
    struct buffer banned[2] = {0};
    struct error error;
    deal_in_two(&tiered->scene, &tiered->scene.extra, extra);
    deal_in_two(&tiered->scene, &tiered->scene.banned, banned);
    assert_true(lexicon_open(&tiered->connection, tiered->dictionary, buffer_span(&extra[0]),
                             buffer_span(&banned[0]), &error));
    assert_true(lexicon_open_over(&tiered->request, &tiered->connection, buffer_span(&extra[1]),
                                  buffer_span(&banned[1]), NULL, NULL, &error));
    for (size_t i = 0; i < 2; i++) {
        buffer_free(&extra[i]);
        buffer_free(&banned[i]);
    }
}

static void tiered_open(struct tiered *tiered, uint64_t seed, uint32_t rows, uint32_t columns,
                        unsigned features)
{
    struct scene *scene = &tiered->scene;
    const char *lists[LISTS_MAX + 1] = {0};
    struct buffer common = {0};
    struct error error;
    *tiered = (struct tiered){0};
    scene_random(scene, seed, rows, columns, features);
    tiered->list_count = scene_below(scene, LISTS_MAX + 1);
    for (size_t i = 0; i < tiered->list_count; i++) {
        const size_t rarity = scene_below(scene, 4) ? 4 : 150;
        buffer_add_text(&tiered->lists[i], "unlisted");
        for (struct span rest = buffer_span(&scene->words), word; wire_next_item(&rest, &word);)
            if (scene_below(scene, rarity) == 0)
                wire_add_item(&tiered->lists[i], word);
        lists[i] = buffer_string(&tiered->lists[i]);
    }
    tiered->dictionary =
        compile_tiers(scene->reference.folding, buffer_string(&scene->words), lists);
    open_changes(tiered);

    const size_t max_tier = 1 + scene_below(scene, tiered->list_count + 1);
    lexicon_set_max_tier(&tiered->request, max_tier);
    for (struct span rest = buffer_span(&scene->words), word; wire_next_item(&rest, &word);)
        if (plain_tier(tiered, word) <= max_tier)
            wire_add_item(&common, word);
    tiered->common = compile_words(scene->reference.folding, buffer_string(&common), "");
    assert_true(lexicon_open(&tiered->expected, tiered->common, buffer_span(&scene->extra),
                             buffer_span(&scene->banned), &error));
    buffer_free(&common);
}

static void tiered_free(struct tiered *tiered)
{
    lexicon_close(&tiered->expected);
    lexicon_close(&tiered->request);
    lexicon_close(&tiered->connection);
    dictionary_release(tiered->common);
    dictionary_release(tiered->dictionary);
    for (size_t i = 0; i < LISTS_MAX; i++)
        buffer_free(&tiered->lists[i]);
    scene_free(&tiered->scene);
}

static bool are_alike(const struct word *a, const struct word *b)
{
    return a && b ? word_compare(a, b) == 0 && strcmp(word_others(a), word_others(b)) == 0 : a == b;
}

static void expect_same_hits(struct scene *scene, const struct solution *found,
                             const struct solution *expected)
{
    SCENE_EXPECT(scene, found->count == expected->count);
    for (size_t i = 0; i < found->count; i++) {
        SCENE_EXPECT(scene, are_alike(found->hits[i].word, expected->hits[i].word));
        SCENE_EXPECT(scene, found->hits[i].path.score == expected->hits[i].path.score);
    }
}

/* Returns how many words there are. */
static size_t compare_solutions(struct tiered *tiered, unsigned wants)
{
    struct scene *scene = &tiered->scene;
    struct query query = {&tiered->expected, &scene->board, &scene->rules, wants, NO_CELL};
    struct solution expected;
    struct solution found;
    assert_true(search_solve(&query, scene->workspace, &expected));
    assert_true(!wants || solution_sort(&expected, ORDER_SCORE, scene->workspace));
    query.lexicon = &tiered->request;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (search_solve_by(methods[i], &query, scene->workspace, &found) == OUTCOME_DECLINED)
            continue;
        SCENE_EXPECT(scene, found.score == expected.score && found.count == expected.count);
        SCENE_EXPECT(scene, are_alike(found.longest, expected.longest));
        if (!wants)
            continue;
        assert_true(solution_sort(&found, ORDER_SCORE, scene->workspace));
        expect_same_hits(scene, &found, &expected);
        for (size_t cell = 0; query_wants(&query, WANT_TILES) && cell < scene->board.cell_count;
             cell++)
            SCENE_EXPECT(scene, found.tile_words[cell] == expected.tile_words[cell]);
    }
    return expected.count;
}

static void compare_best(struct tiered *tiered)
{
    struct scene *scene = &tiered->scene;
    const size_t top = 1 + scene_below(scene, 5);
    struct query query = {&tiered->expected, &scene->board, &scene->rules, WANT_PATHS, NO_CELL};
    struct solution expected;
    struct solution found;
    assert_true(search_best(&query, top, scene->workspace, &expected));
    query.lexicon = &tiered->request;
    assert_true(search_best(&query, top, scene->workspace, &found));
    expect_same_hits(scene, &found, &expected);
}

TEST(searches_under_max_tier_agree_with_a_dictionary_of_just_those_words)
{
    static const struct {
        uint32_t rows, columns;
        unsigned features, scenes;
    } rows[] = {{3, 3, WITH_ALL, 80},
                {4, 4, 0, 60},
                {4, 4, WITH_ALL | WITH_FEW, 60},
                {12, 11, 0, 20},
                {9, 9, WITH_CHOICES | WITH_FEW, 20}};
    size_t words = 0;
    uint64_t seed = 0;
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t i = 0; i < rows[row].scenes; i++) {
            struct tiered tiered;
            tiered_open(&tiered, seed++, rows[row].rows, rows[row].columns, rows[row].features);
            for (enum kernel kernel = 0; kernel <= kernel_best(); kernel++) {
                tiered.scene.workspace->kernel = kernel;
                compare_solutions(&tiered, WANT_TOTALS);
                compare_solutions(&tiered, WANT_TILES);
                words += compare_solutions(&tiered, WANT_PATHS) * (tiered.request.max_tier > 0);
                compare_best(&tiered);
            }
            tiered_free(&tiered);
        }
    }
    assert_true(words > 1000);
}

static void compare_word(struct tiered *tiered, struct span text, struct word_forms *forms)
{
    struct scene *scene = &tiered->scene;
    const struct lexicon whole = lexicon_with_bonus(&tiered->request);
    bool is_banned = false;
    bool was_banned = false;
    letters_normalize(&scene->reference.folding, text, forms);
    const struct word *word = lexicon_find(&tiered->request, forms, &is_banned);
    SCENE_EXPECT(scene, are_alike(word, lexicon_find(&tiered->expected, forms, &is_banned)));
    word = lexicon_find(&whole, forms, &is_banned);
    SCENE_EXPECT(scene, are_alike(word, lexicon_find(&scene->lexicon, forms, &was_banned)));
    SCENE_EXPECT(scene, is_banned == was_banned);
    if (word && tiered->list_count)
        SCENE_EXPECT(scene, lexicon_tier(&whole, word) == plain_tier(tiered, text));
    for (struct span rest = buffer_span(&forms->key); rest.size;) {
        utf8_next(&rest);
        struct span prefix = {forms->key.data, forms->key.size - rest.size};
        SCENE_EXPECT(scene, lexicon_has_longer(&tiered->request, prefix) ==
                                lexicon_has_longer(&tiered->expected, prefix));
    }
}

TEST(a_word_has_the_tier_of_its_first_list_through_any_changes)
{
    struct word_forms forms = {0};
    for (uint64_t seed = 0; seed < 50; seed++) {
        struct tiered tiered;
        tiered_open(&tiered, seed, 1, 1, 0);
        const struct buffer *lists[] = {&tiered.scene.words, &tiered.scene.extra,
                                        &tiered.scene.banned};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for (struct span rest = buffer_span(lists[i]), word; wire_next_item(&rest, &word);)
                compare_word(&tiered, word, &forms);
        tiered_free(&tiered);
    }
    word_forms_free(&forms);
}

TEST(the_fingerprint_covers_the_tiers_and_not_how_their_lists_looked)
{
    static const struct {
        const char *lists[3];
        int kind; /* rows of one kind have one file */
    } rows[] = {{{NULL}, 0},        {{"ox"}, 1},         {{"elk,OX,ox"}, 1},
                {{"yak"}, 2},       {{"ox", "yak"}, 3},  {{"ox", "ox,yak"}, 3},
                {{"yak", "ox"}, 4}, {{"ox,yak,gnu"}, 5}, {{"ox,yak,gnu", ""}, 6}};
    struct dictionary *compiled[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        compiled[i] = compile_tiers((struct folding){0}, "gnu,ox,yak", rows[i].lists);
        for (size_t k = 0; k < i; k++) {
            assert_int_equal(compiled[i]->fingerprint == compiled[k]->fingerprint,
                             rows[i].kind == rows[k].kind);
            assert_int_equal(span_equal(compiled[i]->file, compiled[k]->file),
                             rows[i].kind == rows[k].kind);
        }
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        dictionary_release(compiled[i]);
}

TEST(damaged_tiers_are_refused_under_a_correct_checksum)
{
    struct dictionary *sound =
        compile_tiers((struct folding){0}, "gnu,ox", (const char *[]){"ox", NULL});
    const size_t tiers = (size_t)((const char *)sound->tiers - sound->file.data);
    const size_t size = sizeof(struct header) + offsetof(struct section_table, rows) +
                        offsetof(struct section_row, extent.size);
    const struct {
        size_t at;
        uint8_t value;
    } rows[] = {{tiers, 0},
                {tiers, 3},
                {tiers - sizeof(struct tiers), 0},
                {tiers - sizeof(struct tiers), TIER_LISTS_MAX + 1},
                {size, sizeof(struct tiers)},
                {size, 1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer file = {0};
        struct error error;
        buffer_add_span(&file, sound->file);
        assert_non_null(file.data);
        file.data[rows[i].at] = (char)rows[i].value;
        ((struct header *)file.data)->checksum = format_checksum(buffer_span(&file));
        assert_null(dictionary_adopt(&file, &error));
        expect_message(&error, "damaged (tiers)");
    }
    dictionary_release(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_under_max_tier_agree_with_a_dictionary_of_just_those_words),
        cmocka_unit_test(a_word_has_the_tier_of_its_first_list_through_any_changes),
        cmocka_unit_test(the_fingerprint_covers_the_tiers_and_not_how_their_lists_looked),
        cmocka_unit_test(damaged_tiers_are_refused_under_a_correct_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

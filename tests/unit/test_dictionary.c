/* Compiling dictionaries, and opening files that are damaged. */
#include "daemon/search/general/general.h"
#include "daemon/search/large/large.h"
#include "daemon/search/search.h"
#include "daemon/search/small/small.h"
#include "tests/unit/scene.h"

static const struct method *const methods[] = {&small_method, &large_method, &general_method};

static const struct folding folded = {.accents = true};
static const struct folding with_folds = {.fold_count = 1, .folds = {{0xe4, {'a', 'e'}}}};

TEST(order_case_and_repeats_do_not_change_the_file)
{
    struct dictionary *a = compile_words(folded, "cote,côte,ox,oxen,yak", "yak");
    struct dictionary *b = compile_words(folded, "yak,OXEN,côte,ox,cote,ox", "yak");
    struct dictionary *c = compile_words(folded, "cote,côte,ox,oxen,yak", "ox");
    assert_true(span_equal(a->file, b->file));
    assert_int_not_equal(a->fingerprint, c->fingerprint);
    dictionary_release(a);
    dictionary_release(b);
    dictionary_release(c);
}

TEST(words_are_kept_and_found_up_to_the_longest_allowed)
{
    static const size_t lengths[] = {63, 64, 65, WORD_LETTERS_MAX, WORD_LETTERS_MAX + 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        struct buffer word = {0};
        struct scene scene;
        struct solution solution;
        for (size_t k = 0; k < lengths[i]; k++)
            buffer_add_byte(&word, (char)('a' + k % 13));
        char *board = format_string("%s/", buffer_string(&word));
        buffer_add_text(&word, ",zoo");
        scene_given(&scene, buffer_string(&word), "", board);
        struct query query = {&scene.lexicon, &scene.board, &scene.rules, WANT_PATHS, NO_CELL};
        for (size_t method = 0; method < COUNT_OF(methods); method++) {
            assert_int_equal(search_solve_by(methods[method], &query, scene.workspace, &solution),
                             OUTCOME_SOLVED);
            assert_int_equal(solution.count, lengths[i] <= WORD_LETTERS_MAX);
        }
        scene_free(&scene);
        buffer_free(&word);
        free(board);
    }
}

TEST(an_alphabet_may_have_255_letters_and_no_more)
{
    for (uint32_t count = ALPHABET_MAX; count <= ALPHABET_MAX + 1; count++) {
        struct collection collection = {0};
        struct buffer word = {0};
        struct error error;
        for (uint32_t i = 0; i < count; i++, word.size = 0) {
            buffer_add_letter(&word, 0x4e00 + i);
            assert_true(collection_add(&collection, buffer_span(&word), false));
        }
        struct dictionary *dictionary = compile_dictionary(&collection, &error);
        assert_int_equal(dictionary != NULL, count == ALPHABET_MAX);
        if (!dictionary)
            expect_message(&error, "255");
        dictionary_release(dictionary);
        collection_free(&collection);
        buffer_free(&word);
    }
}

static struct dictionary *open_changed(struct span file, size_t at, int bits, bool mends_checksum,
                                       struct error *error)
{
    struct buffer copy = {0};
    buffer_add_span(&copy, file);
    assert_non_null(copy.data);
    copy.data[at] = (char)(copy.data[at] ^ bits);
    if (mends_checksum)
        ((struct header *)copy.data)->checksum = format_checksum(buffer_span(&copy));
    return dictionary_adopt(&copy, error);
}

TEST(any_changed_byte_or_cut_is_refused)
{
    const struct folding foldings[] = {folded, with_folds};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(foldings); i++) {
        struct dictionary *sound = compile_words(foldings[i], "cote,côte,ox,yak", "yak");
        for (size_t at = 0; at < sound->file.size; at++) {
            assert_null(open_changed(sound->file, at, 1 << at % 8, false, &error));
            assert_null(open_changed((struct span){sound->file.data, size_max(at, 1)}, 0, 0, false,
                                     &error));
        }
        assert_null(
            open_changed(sound->file, offsetof(struct header, version), 1 ^ 2, false, &error));
        dictionary_release(sound);
    }
}

/* Stored proofs name these, so they must not change. */
TEST(an_ordinary_list_keeps_its_fingerprint)
{
    const struct {
        struct folding folding;
        const char *words, *bans;
        uint64_t fingerprint;
    } rows[] = {{{0}, "tea,seat,quit", "", 0xaaf604eb85ec99b2},
                {{0}, "tea,seat,quit", "seat,darn", 0x9afe7d9c1e4b70e0},
                {folded, "cote,côte,straße", "côte", 0xe7ce9f7b7db0dead}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct dictionary *dictionary = compile_words(rows[i].folding, rows[i].words, rows[i].bans);
        assert_int_equal(dictionary->fingerprint, rows[i].fingerprint);
        dictionary_release(dictionary);
    }
}

TEST(an_unknown_section_is_passed_over_only_if_it_is_optional)
{
    const size_t row = sizeof(struct header) + offsetof(struct section_table, rows);
    struct dictionary *sound = compile_words(folded, "ox,qat", "");
    struct error error;
    struct dictionary *later =
        open_changed(sound->file, row + offsetof(struct section_row, kind), 64, true, &error);
    assert_non_null(later);
    assert_non_null(dictionary_find(later, span_of("ox")));
    assert_true(later->q_is_plain); /* the section that was changed held this */
    assert_null(open_changed(later->file, row + offsetof(struct section_row, is_optional), 1, true,
                             &error));
    expect_message(&error, "upgrade");
    dictionary_release(later);
    dictionary_release(sound);
}

TEST(a_letter_of_a_later_unicode_is_not_called_damage)
{
    const struct folding foldings[] = {{0}, with_folds};
    for (size_t i = 0; i < COUNT_OF(foldings); i++) {
        struct dictionary *sound = compile_words(foldings[i], "\ua7c8", "");
        size_t at = (size_t)((const char *)sound->alphabet - sound->file.data);
        struct error error;
        struct dictionary *later = open_changed(sound->file, at, 0xc8 ^ 0xcd, true, &error);
        assert_int_equal(later != NULL, letter_is_letter(0xa7cd));
        if (!later) {
            expect_message(&error, "later Unicode");
            expect_message(&error, "U+A7CD");
        }
        dictionary_release(later);
        dictionary_release(sound);
    }
}

TEST(damage_under_a_correct_checksum_is_refused_or_safe_to_search)
{
    struct scene scene;
    struct error error;
    size_t opened = 0;
    scene_given(&scene, "cat,cats,act,été", "", "cat/sté");
    struct span file = scene.dictionary->file;
    size_t nodes = (size_t)((const char *)scene.dictionary->nodes - file.data);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        struct dictionary *changed = open_changed(file, bit / 8, 1 << bit % 8, true, &error);
        if (!changed)
            continue;
        /* Any one bit of a node changes the shape of the trie or its number of words. */
        assert_false(bit / 8 >= nodes &&
                     bit / 8 < nodes + scene.dictionary->node_count * sizeof(struct node));
        struct query query = {&(struct lexicon){.base = changed}, &scene.board, &scene.rules,
                              WANT_PATHS, NO_CELL};
        struct solution solution;
        struct workspace_position start = scene.workspace->position;
        for (size_t method = 0; method < COUNT_OF(methods); method++)
            assert_int_equal(search_solve_by(methods[method], &query, scene.workspace, &solution),
                             OUTCOME_SOLVED);
        workspace_rewind(scene.workspace, start);
        dictionary_release(changed);
        opened++;
    }
    assert_true(opened > 0);
    scene_free(&scene);
}

TEST(a_later_format_is_not_called_damaged)
{
    struct dictionary *sound = compile_words(folded, "ox", "");
    struct error error;
    assert_null(open_changed(sound->file, offsetof(struct header, version), 0x40, false, &error));
    expect_message(&error, "upgrade");
    dictionary_release(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_case_and_repeats_do_not_change_the_file),
        cmocka_unit_test(words_are_kept_and_found_up_to_the_longest_allowed),
        cmocka_unit_test(an_alphabet_may_have_255_letters_and_no_more),
        cmocka_unit_test(any_changed_byte_or_cut_is_refused),
        cmocka_unit_test(an_ordinary_list_keeps_its_fingerprint),
        cmocka_unit_test(an_unknown_section_is_passed_over_only_if_it_is_optional),
        cmocka_unit_test(a_letter_of_a_later_unicode_is_not_called_damage),
        cmocka_unit_test(damage_under_a_correct_checksum_is_refused_or_safe_to_search),
        cmocka_unit_test(a_later_format_is_not_called_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The files in tests/formats/ must open in every release. */
#include "common/base/file.h"
#include "common/rules/rules_file.h"
#include "common/text/folding_text.h"
#include "daemon/config/config.h"
#include "daemon/runtime/kernel.h"
#include "tests/unit/unit.h"

#define FORMATS "tests/formats/"

TEST(a_version_1_dictionary_opens_whole)
{
    static const char *const words[][3] = {
        {"cote", "cote", "coté,côte"},
        {"strasse", "straße", ""},
        {"año", "año", ""},
        {"quick", "quick", ""},
        {"brown", "brown", ""},
        {"fox", "fox", ""},
        {"jumps", "jumps", ""},
        {"over", "over", ""},
        {"lazy", "lazy", ""},
        {"dog", "dog", ""},
        {"жираф", "жираф", ""},
        {"щука", "щука", ""},
    };
    struct buffer file = {0};
    struct error error;
    assert_true(file_read(FORMATS "dictionary-1.trie", MIB, &file, &error));
    struct dictionary *dictionary = dictionary_adopt(&file, &error);
    assert_non_null(dictionary);
    assert_int_equal(dictionary->word_count, COUNT_OF(words));
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const struct word *word = dictionary_find(dictionary, span_of(words[i][0]));
        assert_non_null(word);
        expect_text(word_spelling(word), words[i][1]);
        assert_string_equal(word_others(word), words[i][2]);
    }
    assert_true(dictionary->escapes && dictionary->folding.accents);
    assert_int_equal(dictionary->folding.kept[0], 0xf1);
    assert_true(dictionary_bans(dictionary, span_of("darn"), span_of("")));
    assert_true(span_starts(dictionary->report, "apostrophe count=1"));
    dictionary_release(dictionary);
}

TEST(a_version_2_dictionary_opens_whole)
{
    static const char *const words[][2] = {{"BAER", "bär"},       {"cote", "côte"}, {"año", "año"},
                                           {"לחמ", "לחם"},        {"कल", "कल"},     {"कुल", "कुल"},
                                           {"گلها", "گل\u200cها"}};
    struct buffer file = {0};
    struct buffer folds = {0};
    struct word_forms forms = {0};
    struct error error;
    assert_true(file_read(FORMATS "dictionary-2.trie", MIB, &file, &error));
    struct dictionary *dictionary = dictionary_adopt(&file, &error);
    assert_non_null(dictionary);
    assert_int_equal(dictionary->word_count, COUNT_OF(words));
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        letters_normalize(&dictionary->folding, span_of(words[i][0]), &forms);
        const struct word *word = dictionary_find(dictionary, buffer_span(&forms.key));
        assert_non_null(word);
        expect_text(word_spelling(word), words[i][1]);
    }
    folding_print_folds(&dictionary->folding, &folds);
    expect_text(buffer_span(&folds), "ä:ae,ם:מ");
    assert_true(dictionary_bans(dictionary, span_of("darn"), span_of("")));
    assert_true(span_starts(dictionary->report, "acronym count=1"));
    buffer_free(&folds);
    word_forms_free(&forms);
    dictionary_release(dictionary);
}

TEST(a_version_2_dictionary_keeps_its_tiers)
{
    static const struct {
        const char *key;
        unsigned tier;
    } words[] = {{"a", 1},   {"baer", 3}, {"ox", 1}, {"oxen", 3},
                 {"yak", 4}, {"zebu", 4}, {"жук", 1}};
    struct buffer file = {0};
    struct error error;
    assert_true(file_read(FORMATS "dictionary-2-tiers.trie", MIB, &file, &error));
    struct dictionary *dictionary = dictionary_adopt(&file, &error);
    assert_non_null(dictionary);
    assert_int_equal(dictionary->word_count, COUNT_OF(words));
    assert_int_equal(dictionary->tier_lists, 3);
    assert_int_equal(dictionary->folding.fold_count, 1);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const struct word *word = dictionary_find(dictionary, span_of(words[i].key));
        assert_non_null(word);
        assert_int_equal(dictionary_tier(dictionary, word), words[i].tier);
    }
    dictionary_release(dictionary);
}

static void expect_version_1_rules(const struct rules *rules)
{
    static const char *const keys[][2] = {
        {"min_length", "2"},
        {"max_length", "12"},
        {"q", "q"},
        {"reuse", "revisit"},
        {"adjacency", "rook"},
        {"wrap", "true"},
        {"swaps", "1"},
        {"points", "2:1,6:4+2"},
        {"letter_values", "ae:1,ñ:8"},
        {"length_factor", "5:1.5"},
        {"length_bonus", "7:10"},
        {"dice", "abcdef,HIMN(Qu)U,aeiouy,rstlnd"},
    };
    struct buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++, text.size = 0) {
        rules_add_value(&text, rules, rules_find_key(span_of(keys[i][0])));
        if (strcasecmp(buffer_string(&text), keys[i][1]) != 0)
            fail_msg("%s is %s, not %s", keys[i][0], text.data, keys[i][1]);
    }
    buffer_free(&text);
}

TEST(a_version_1_rules_file_opens_whole)
{
    struct rules rules;
    struct error error;
    assert_true(rules_from_file(FORMATS "rules-1.yaml", &rules, &error));
    expect_version_1_rules(&rules);
}

TEST(a_version_1_configuration_opens_whole)
{
    const uint64_t limits[] = {2500, 4000, 64 * KIB, 900,        8 * MIB, MIB,
                               7000, 70,   12,       1024 * MIB, 16 * MIB};
    struct config config;
    struct error error;
    if (!config_load(&config, &(struct flags){.config = FORMATS "config-1.yaml"}, &error))
        fail_msg("%s", error.message);
    assert_true(span_ends(span_of(config.socket), FORMATS "games.sock"));
    assert_true(span_ends(span_of(config.cache_directory), FORMATS "cache"));
    assert_string_equal(config.socket_group, "games");
    assert_int_equal(config.socket_mode, 0640);
    assert_int_equal(config.workers, 3);
    assert_int_equal(config.kernel, KERNEL_PORTABLE);
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        assert_int_equal(limit_value(&config.limits, &limit_keys[i]), limits[i]);
    assert_int_equal(config.source_count, 2);
    const struct source *listed = &config.sources[1];
    assert_true(listed->file_count == 3 && listed->files[2].use == LIST_OF_BANS);
    assert_true(listed->options.skip_capitalized && listed->options.folding.accents &&
                listed->options.folding.turkish && listed->options.folding.kept_count == 2);
    assert_int_equal(config_find_rules(&config, span_of("short"), &error)->max_length, 5);
    expect_version_1_rules(&config.rules);
    config_free(&config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_dictionary_opens_whole),
        cmocka_unit_test(a_version_2_dictionary_opens_whole),
        cmocka_unit_test(a_version_2_dictionary_keeps_its_tiers),
        cmocka_unit_test(a_version_1_rules_file_opens_whole),
        cmocka_unit_test(a_version_1_configuration_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Rules, rules files and the configuration. */
#include "common/rules/presets.h"
#include "common/rules/rules_file.h"
#include "daemon/config/config.h"
#include "tests/unit/unit.h"

TEST(every_preset_prints_keys_that_read_back_the_same)
{
    for (size_t i = 0; i < preset_count; i++) {
        struct rules rules;
        struct rules copy = {0};
        struct buffer text = {0};
        struct error error;
        assert_true(preset_load(span_of(presets[i].name), &rules, &error));
        for (enum key_id id = FIRST_RULE; id < NUMBER_OF_KEYS; id++, text.size = 0) {
            rules_add_value(&text, &rules, id);
            assert_true(rules_set(&copy, id, buffer_span(&text), &error));
        }
        assert_memory_equal(&copy, &rules, offsetof(struct rules, points));
        assert_memory_equal(copy.points.at, rules.points.at, sizeof rules.points.at);
        assert_memory_equal(copy.length_bonus.at, rules.length_bonus.at, sizeof rules.points.at);
        assert_memory_equal(copy.length_factor.at, rules.length_factor.at, sizeof rules.points.at);
        assert_memory_equal(copy.letter_values, rules.letter_values,
                            rules.value_count * sizeof *rules.letter_values);
        assert_string_equal(copy.dice, rules.dice);
        buffer_free(&text);
    }
}

TEST(a_scale_holds_each_step_until_the_next)
{
    static const uint32_t points[] = {0, 0, 0, 1, 1, 2, 2, 18, 20, 22};
    static const uint32_t factors[] = {1000, 1000, 1500, 1750};
    struct rules rules = {0};
    apply_keys(&rules, "points=7:18+2,3:1,5:2 length_factor=2:1.5+0.25");
    assert_memory_equal(rules.points.at, points, sizeof points);
    assert_memory_equal(rules.length_factor.at, factors, sizeof factors);
}

static void expect_refusals(const char *const rows[][2], size_t count, bool is_rules)
{
    for (size_t i = 0; i < count; i++) {
        struct buffer text = {0};
        struct config config;
        struct yaml_item root;
        struct error error;
        buffer_add_text(&text, rows[i][0]);
        assert_true(config_init(&config, &error));
        if (yaml_tree_parse(&text, "f", &root, &error) &&
            (is_rules ? rules_from_item(&root, &config.rules, &error)
                      : config_apply(&config, &root, &error)))
            fail_msg("accepted: %s", rows[i][0]);
        expect_message(&error, rows[i][1]);
        yaml_tree_free(&root);
        config_free(&config);
        buffer_free(&text);
    }
}

TEST(doubtful_yaml_is_refused_with_its_line)
{
    static const char *const rows[][2] = {
        {"a: 1\na: 2\n", "f:2: \"a\" is already set on line 1"},
        {"a: &x 1\nb: *x\n", "f:2: aliases"},
        {"a: 1\n---\nb: 2\n", "f:3: a second document"},
        {"a:\n\tb: 1\n", "not tabs"},
        {"a:1\n", "a space after"},
        {"[a]: 1\n", "f:1: a key must be"},
        {"a: \"\\0\"\n", "NUL"},
        {"a: [[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]\n", "nested deeper"},
    };
    expect_refusals(rows, COUNT_OF(rows), false);
}

TEST(bad_rules_are_refused_with_their_line)
{
    static const char *const rows[][2] = {
        {"min_lenght: 4\n", "did you mean \"min_length\""},
        {"q: q\nmin_length: 0\n", "f:2: min_length"},
        {"min_length: 5\nmax_length: 4\n", "is above"},
        {"extends: chess\n", "f:1: no rules"},
        {"reuse: often\n", "f:1: reuse"},
        {"wrap: [true]\n", "a single value"},
        {"swaps: 9\n", "from 0 to 8"},
        {"points: 3:1,3:2\n", "each entry once"},
        {"letter_values: {ab: 1, b: 2}\n", "each entry once"},
        {"dice: loaded\n", "dice takes classic4"},
    };
    expect_refusals(rows, COUNT_OF(rows), true);
}

TEST(a_bad_configuration_is_refused_with_its_line)
{
    static const char *const rows[][2] = {
        {"worker: 2\n", "f:1: unknown key \"worker\" (did you mean \"workers\"?)"},
        {"workers: 0\n", "f:1: workers"},
        {"socket_mode: 0999\n", "octal"},
        {"kernel: fast\n", "f:1: kernel"},
        {"limits:\n  line_bytes: 3T\n", "f:2: line_bytes"},
        {"limits:\n  line_bytes: 99999999999999G\n", "f:2: line_bytes"},
        {"limits: 3\n", "f:1: limits"},
        {"dictionaries:\n  en:\n    ban: x\n", "needs \"words"},
        {"dictionaries:\n  e n:\n    words: x\n", "cannot name"},
        {"dictionaries:\n  en: {words: x, fold_like: y}\n", "unknown key \"fold_like\""},
        {"dictionaries:\n  en: {words: null}\n", "needs \"words"},
        {"rules: chess\n", "f:1: no rules"},
    };
    expect_refusals(rows, COUNT_OF(rows), false);
}

TEST(null_keeps_a_default_unless_it_is_quoted)
{
    struct buffer text = {0};
    struct config config;
    struct yaml_item root;
    struct error error;
    buffer_add_text(&text, "workers: ~\nrules: null\nsocket_group: NULL\ncache_dir: 'null'\n"
                           "limits: {connections: null}\n"
                           "dictionaries: {en: {words: w, ban: null, keep_letters: null}}\n");
    assert_true(config_init(&config, &error));
    assert_true(yaml_tree_parse(&text, "f", &root, &error) && config_apply(&config, &root, &error));
    assert_null(config.socket_group);
    assert_string_equal(config.cache_directory, "null");
    assert_int_equal(config.limits.connections, 10000);
    assert_int_equal(config.sources[0].file_count, 1);
    assert_int_equal(config.sources[0].options.folding.kept_count, 0);
    yaml_tree_free(&root);
    config_free(&config);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_prints_keys_that_read_back_the_same),
        cmocka_unit_test(a_scale_holds_each_step_until_the_next),
        cmocka_unit_test(doubtful_yaml_is_refused_with_its_line),
        cmocka_unit_test(bad_rules_are_refused_with_their_line),
        cmocka_unit_test(a_bad_configuration_is_refused_with_its_line),
        cmocka_unit_test(null_keeps_a_default_unless_it_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

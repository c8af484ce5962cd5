/* The printer's JSON against Jansson's parser, and its fast path against its plain one. */
#include "client/output/printer.h"
#include "common/base/utf8.h"
#include "daemon/tray/random.h"
#include "tests/unit/unit.h"

#include <jansson.h>

static size_t below(struct random *random, size_t bound)
{
    return random_next(random) % bound;
}

static json_t *print_json(enum verb verb, struct span lines, const char *fields)
{
    struct buffer out = {0};
    printer_add_json(&(struct printer){.out = &out, .verb = verb},
                     &(struct reply){.lines = lines, .fields = span_of(fields)});
    assert_int_equal(span_count(buffer_span(&out), '\n'), 1);
    json_t *object = json_loadb(out.data, out.size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    assert_non_null(object);
    buffer_free(&out);
    return object;
}

TEST(any_text_of_a_users_comes_back_as_it_was_given)
{
    static const char *const pieces[] = {"a",  "é",    "%",    "%20",  " ",    "=",        ",",
                                         "\"", "\\",   "\n",   "\t",   "\x7f", "\302\205", "2",
                                         "0",  "🙂", "\033", "null", "}"};
    struct random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        struct buffer text = {0};
        struct buffer line = {0};
        for (size_t count = below(&random, 6); count; count--)
            buffer_add_text(&text, pieces[below(&random, COUNT_OF(pieces))]);
        buffer_add_text(&line, "missing ");
        wire_add_word(&line, buffer_span(&text));
        assert_int_equal(utf8_printable_size(buffer_span(&line)), line.size);
        buffer_add_byte(&line, '\n');
        json_t *object = print_json(VERB_LOOKUP, buffer_span(&line), "found=0 missing=1");
        const char *word = NULL;
        int is_found = 1;
        assert_int_equal(
            json_unpack(object, "{s[{sssb!}!]}", "answers", "word", &word, "found", &is_found), 0);
        assert_string_equal(word, buffer_string(&text));
        assert_false(is_found);
        json_decref(object);
        buffer_free(&text);
        buffer_free(&line);
    }
}

static void add_random_word_line(struct random *random, struct buffer *lines)
{
    static const char *const endings[] = {"",        "",          " tier=2",          " tier=12",
                                          " gems=1", " also=a,b", " tier=1 wild=3:é", " later=x"};
    buffer_add_text(lines, "word ");
    for (size_t count = 1 + below(random, 40); count; count--)
        buffer_add_text(lines, below(random, 8) ? "a" : "ж");
    buffer_printf(lines, " score=%zu path=0", below(random, 100000));
    for (size_t count = below(random, 20); count; count--)
        buffer_printf(lines, ",%zu", below(random, 200));
    buffer_printf(lines, "%s\n", endings[below(random, COUNT_OF(endings))]);
}

/* The same lines under the tag "found" do not take the fast path. */
TEST(the_fast_path_prints_what_the_plain_one_does)
{
    struct random random = {2};
    for (int trial = 0; trial < 500; trial++) {
        struct buffer lines[2] = {0};
        struct buffer tsv[2] = {0};
        json_t *objects[2];
        for (size_t count = below(&random, 12); count; count--) {
            const size_t start = lines[0].size + strlen("word");
            add_random_word_line(&random, &lines[0]);
            buffer_add_text(&lines[1], "found");
            buffer_add_span(&lines[1], span_after(buffer_span(&lines[0]), start));
        }
        for (size_t i = 0; i < 2; i++) {
            objects[i] = print_json(VERB_SOLVE, buffer_span(&lines[i]), "score=1 longest=true");
            printer_add_tsv(&(struct printer){.out = &tsv[i], .verb = VERB_SOLVE},
                            &(struct reply){.lines = buffer_span(&lines[i])});
        }
        assert_true(json_equal(objects[0], objects[1]));
        assert_int_equal(json_array_size(json_object_get(objects[0], "solution")),
                         span_count(buffer_span(&lines[0]), '\n'));
        assert_true(json_is_string(json_object_get(objects[0], "longest")));
        expect_text(buffer_span(&tsv[0]), buffer_string(&tsv[1]));
        for (size_t i = 0; i < 2; i++) {
            json_decref(objects[i]);
            buffer_free(&lines[i]);
            buffer_free(&tsv[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_of_a_users_comes_back_as_it_was_given),
        cmocka_unit_test(the_fast_path_prints_what_the_plain_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

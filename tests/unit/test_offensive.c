/* The built-in list of slurs and crude words. */
#include "common/text/offensive.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static bool is_listed(struct span word)
{
    for (struct span rest = offensive_words(); rest.size;)
        if (span_equal(span_cut(&rest, '\n'), word))
            return true;
    return false;
}

static void the_words_are_sorted_lines_of_plain_letters(void **state)
{
    (void)state;
    struct span previous = {0};
    assert_true(span_ends(offensive_words(), "\n"));
    for (struct span rest = offensive_words(); rest.size;) {
        struct span word = span_cut(&rest, '\n');
        assert_true(word.size >= 3);
        assert_int_equal(strspn(word.data, "abcdefghijklmnopqrstuvwxyz"), word.size);
        assert_true(span_compare(previous, word) < 0);
        previous = word;
    }
}

static void the_search_agrees_with_a_scan_for_every_word_and_its_neighbours(void **state)
{
    (void)state;
    for (struct span rest = offensive_words(); rest.size;) {
        struct span word = span_cut(&rest, '\n');
        char longer[64];
        (void)snprintf(longer, sizeof longer, "%.*ss", WHOLE(word));
        const struct span near[] = {
            {word.data, word.size - 1}, span_after(word, 1), span_of(longer)};
        assert_true(offensive_has(word));
        for (size_t i = 0; i < COUNT_OF(near); i++)
            assert_int_equal(offensive_has(near[i]), is_listed(near[i]));
    }
}

static void both_sections_are_in_and_innocent_words_are_not(void **state)
{
    (void)state;
    static const char *const listed[] = {"wop", "gypped", "arse", "asses", "shat", "sodomised"};
    static const char *const innocent[] = {"",    "a",     "zzz",   "class", "title", "grape",
                                           "gay", "spade", "slurs", "crude", "the",   "ass\n"};
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        assert_true(offensive_has(span_of(listed[i])));
    for (size_t i = 0; i < COUNT_OF(innocent); i++)
        assert_false(offensive_has(span_of(innocent[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_words_are_sorted_lines_of_plain_letters),
        cmocka_unit_test(the_search_agrees_with_a_scan_for_every_word_and_its_neighbours),
        cmocka_unit_test(both_sections_are_in_and_innocent_words_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

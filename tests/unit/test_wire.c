/* Lines of the protocol: their words, their way into jobs, and their latencies. */
#include "daemon/server/batcher.h"
#include "tests/unit/unit.h"

TEST(arguments_and_fields_are_told_apart)
{
    struct span line = span_of("  cat/ words=12  dog also=");
    struct span word;
    assert_int_equal(wire_number(line, FIELD_WORDS), 12);
    assert_null(wire_field(line, FIELD_WILD).data);
    assert_non_null(wire_field(line, FIELD_ALSO).data);
    assert_true(wire_next_argument(&line, &word) && span_is(word, "cat/"));
    assert_true(wire_next_argument(&line, &word) && span_is(word, "dog"));
    assert_false(wire_next_argument(&line, &word));
}

TEST(a_users_word_stays_one_argument)
{
    static const char *const words[][2] = {{"a b", "a%20b"},  {"a=b", "a%3Db"},    {"a,b", "a%2Cb"},
                                           {"a\nb", "a%0Ab"}, {"a\377b", "a%FFb"}, {"1%", "1%25"},
                                           {"", "%"}};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++, out.size = 0) {
        wire_add_word(&out, span_of(words[i][0]));
        expect_text(buffer_span(&out), words[i][1]);
        out.size = 0;
        wire_add_unescaped(&out, span_of(words[i][1]));
        expect_text(buffer_span(&out), words[i][0]);
    }
    buffer_free(&out);
}

static void take_lines(struct batcher *batcher, const struct limits *limits, struct buffer *out)
{
    while (batcher_has_lines(batcher)) {
        struct job *job = batcher_take(batcher, limits, false);
        buffer_add_span(out, job->refusal ? span_of("refused\n") : buffer_span(&job->input));
        job_free(job);
    }
}

TEST(lines_are_the_same_however_the_bytes_arrive)
{
    const struct limits limits = {.line_bytes = 64};
    char *input = format_string("ping\nscore cat/\r\nscore %070d\nuse q=q\nping", 0);
    for (size_t step = 1; step <= strlen(input); step++) {
        struct batcher batcher = {0};
        struct buffer out = {0};
        for (size_t at = 0; at < strlen(input); at += step) {
            batcher_add(&batcher, (struct span){input + at, size_min(step, strlen(input) - at)},
                        &limits);
            take_lines(&batcher, &limits, &out);
        }
        batcher_end(&batcher, false);
        take_lines(&batcher, &limits, &out);
        expect_text(buffer_span(&out), "ping\nscore cat/\r\nrefused\nuse q=q\nping");
        batcher_free(&batcher);
        buffer_free(&out);
    }
    free(input);
}

TEST(quantiles_are_at_most_an_eighth_too_high)
{
    static const uint64_t quantiles[] = {1, 500, 900, 990, 1000};
    struct stats stats;
    struct counters total;
    stats_init(&stats, 2);
    stats_total(&stats, &total);
    assert_int_equal(stats_quantile(&total, 500), 0);
    for (uint64_t i = 1; i <= 1000; i++)
        stats_count(&stats.threads[i % 2], 0, ERROR_NONE, i * MICROSECOND);
    stats_total(&stats, &total);
    for (size_t i = 0; i < COUNT_OF(quantiles); i++)
        assert_in_range(stats_quantile(&total, quantiles[i]), quantiles[i] * 1000,
                        quantiles[i] * 1125);
    stats_free(&stats);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_and_fields_are_told_apart),
        cmocka_unit_test(a_users_word_stays_one_argument),
        cmocka_unit_test(lines_are_the_same_however_the_bytes_arrive),
        cmocka_unit_test(quantiles_are_at_most_an_eighth_too_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

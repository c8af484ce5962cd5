/* What the loop's thread answers itself, and what it hands on. */
#include "daemon/server/job.h"
#include "tests/unit/unit.h"

struct rig {
    struct catalog catalog;
    struct dictionary *dictionary;
    struct session session;
    struct workspace workspace;
};

static void rig_start(struct rig *rig)
{
    struct error error;
    *rig = (struct rig){.dictionary = compile_words((struct folding){0}, "tea,seat", "")};
    rig->catalog.dictionaries = &rig->dictionary;
    assert_true(config_init(&rig->catalog.config, &error));
    assert_non_null(config_add_source(&rig->catalog.config, span_of("en"), &error));
    start_workspace(&rig->workspace);
    holder_init(&rig->session.holder, budget_open_account(rig->workspace.budget, 1, false));
    rig->workspace.holder = &rig->session.holder;
}

static void rig_free(struct rig *rig)
{
    session_free(&rig->session);
    workspace_free(&rig->workspace);
    config_free(&rig->catalog.config);
    dictionary_release(rig->dictionary);
}

/* The lane that a request asks for when it is tried in `lane`, with no time limit. It must succeed
 * if it stays. */
static enum lane try_in(struct rig *rig, enum lane lane, const char *line)
{
    struct buffer out = {0};
    struct context context = {.catalog = &rig->catalog,
                              .session = &rig->session,
                              .workspace = &rig->workspace,
                              .out = &out,
                              .lane = lane};
    const struct slice slice = {.start = clock_now(), .end = UINT64_MAX};
    enum error_code code = ERROR_NONE;
    if (!dispatch_answer(&context, verb_of(span_of(line)), span_of(line), &slice, &code))
        lane = context.need.lane;
    if (code != ERROR_NONE)
        fail_msg("%s: %s", line, buffer_string(&out));
    context_free(&context);
    buffer_free(&out);
    return lane;
}

TEST(only_what_is_sure_to_be_quick_runs_on_the_loop)
{
    static const struct {
        const char *use, *request;
        enum lane lane;
    } rows[] = {
        {"use", "score pers/latg/sine/ters", LANE_LOOP},
        {"use", "solve (qu)ers/l(a:tw)tg/sine/ters rules=ruzzle", LANE_LOOP},
        {"use", "lookup tea", LANE_LOOP},
        {"use", "lookup prefix=s top=1", LANE_LOOP},
        {"use", "roll", LANE_LOOP},
        {"use", "roll size=5x5 seed=1 rules=big", LANE_LOOP},
        {"use ban=tea", "score te/as", LANE_LOOP},
        {"use", "solve ?ers/l?tg/si?e/ters rules=ruzzle", LANE_QUICK},
        {"use", "score (a|b|c|d|e)a/ts", LANE_QUICK},
        {"use", "score abcdefg/abcdefg/abcdefg/abcdefg/abcdefg/abcdefg", LANE_QUICK},
        {"use", "score te/as swaps=1", LANE_QUICK},
        {"use swaps=1", "score te/as", LANE_QUICK},
        {"use reuse=repeat", "score te/as", LANE_QUICK},
        {"use extra=aaaaaaaaaaaa", "score aaaa/aaaa/aaaa/aaaa", LANE_QUICK},
        {"use", "paths te/as tea", LANE_QUICK},
        {"use", "lookup prefix=", LANE_QUICK},
        {"use", "roll count=100", LANE_QUICK},
        {"use", "roll min_words=1", LANE_QUICK},
        {"use", "roll dice=?,?,?,?", LANE_QUICK},
        {"use", "roll size=4096x4096 timeout=0.001", LANE_LONG},
        {"use", "roll count=1000000", LANE_LONG},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct rig rig;
        rig_start(&rig);
        assert_int_equal(try_in(&rig, LANE_LOOP, rows[i].use), LANE_LOOP);
        if (try_in(&rig, LANE_LOOP, rows[i].request) != rows[i].lane)
            fail_msg("the wrong lane for: %s", rows[i].request);
        rig_free(&rig);
    }
}

TEST(many_bans_are_compiled_once_for_each_dictionary_and_never_on_the_loop)
{
    struct rig rig;
    struct buffer use = {0};
    buffer_add_text(&use, "use ban=tea");
    for (int i = 0; i < 4999; i++)
        buffer_printf(&use, ",z%c%c%c", 'a' + i % 26, 'a' + i / 26 % 26, 'a' + i / 676);
    rig_start(&rig);
    assert_int_equal(try_in(&rig, LANE_QUICK, buffer_string(&use)), LANE_LONG);
    assert_int_equal(try_in(&rig, LANE_LONG, buffer_string(&use)), LANE_LONG);
    assert_int_equal(try_in(&rig, LANE_LOOP, "score te/as"), LANE_LOOP);

    dictionary_release(rig.dictionary);
    rig.dictionary = compile_words((struct folding){0}, "tea,east", "");
    assert_int_equal(try_in(&rig, LANE_LOOP, "score te/as"), LANE_LONG);
    assert_int_equal(try_in(&rig, LANE_LONG, "score te/as"), LANE_LONG);
    assert_int_equal(try_in(&rig, LANE_LOOP, "score te/as"), LANE_LOOP);
    rig_free(&rig);
    buffer_free(&use);
}

static size_t yields;
static atomic_bool has_left;

static void leave_at_third_yield(struct helpers *helpers)
{
    (void)helpers;
    has_left = ++yields >= 3;
}

/* Commits an upload whose time ran out long ago, and returns the error. */
static enum error_code commit(const atomic_bool *cancelled)
{
    struct rig rig;
    struct buffer text = {0};
    buffer_add_text(&text, "append");
    for (int i = 0; i < 17000; i++)
        buffer_printf(&text, " z%c%c%c", 'a' + i % 26, 'a' + i / 26 % 26, 'a' + i / 676);
    rig_start(&rig);
    try_in(&rig, LANE_LONG, "upload mine");
    try_in(&rig, LANE_LONG, buffer_string(&text));
    rig.workspace.helpers = &(struct helpers){.yield = leave_at_third_yield};
    rig.catalog.config.limits.request_milliseconds = 1;
    struct context context = {&rig.catalog,   &rig.session, NULL,
                              &rig.workspace, &text,        .lane = LANE_LONG};
    enum error_code code = ERROR_NONE;
    yields = 0;
    assert_true(dispatch_answer(&context, VERB_COMMIT, span_of("commit"),
                                &(struct slice){.end = UINT64_MAX, .cancelled = cancelled}, &code));
    rig_free(&rig);
    buffer_free(&text);
    return code;
}

TEST(a_compile_takes_turns_and_stops_for_its_client_but_not_for_the_clock)
{
    assert_int_equal(commit(NULL), ERROR_NONE);
    assert_in_range(yields, 10, SIZE_MAX);
    assert_int_equal(commit(&has_left), ERROR_BUSY);
    assert_int_equal(yields, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_sure_to_be_quick_runs_on_the_loop),
        cmocka_unit_test(many_bans_are_compiled_once_for_each_dictionary_and_never_on_the_loop),
        cmocka_unit_test(a_compile_takes_turns_and_stops_for_its_client_but_not_for_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/fuzz/fixture.h"

#include "common/base/utf8.h"
#include "daemon/dictionary/compile.h"

#include "daemon/server/batcher.h"

#include <stdio.h>
#include <stdlib.h>

enum { REQUEST_MILLISECONDS = 10 };

void fixture_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

struct buffer fixture_copy(const uint8_t *data, size_t size)
{
    if (size == 0)
        return (struct buffer){0};
    return (struct buffer){memcpy(allocate(size, 1), data, size), size, size};
}

static bool is_printable(struct span text)
{
    return utf8_printable_size(text) == text.size;
}

void fixture_check_error(const struct error *error)
{
    REQUIRE(error->code != ERROR_NONE && error->message[0]);
    REQUIRE(is_printable(span_of(error->message)));
}

struct dictionary *fixture_dictionary(bool folds_accents)
{
    struct span words =
        span_of("a aa aaa aaaaaa act at bee beef cat cats ebb fee quit quite qat sea "
                "seat set tea teas the then thing resting jumpy vow lazy dock ox "
                "café côte cote straße año ёж жук мышь λόγος");
    struct collection collection = {.options.folding.accents = folds_accents};
    struct error error;
    for (struct span word; wire_next(&words, &word);)
        REQUIRE(collection_add(&collection, word, false));
    REQUIRE(collection_add(&collection, span_of("tat"), true));
    collection_open_tiers(&collection, folds_accents ? 2 : 0);
    for (struct span rest = span_of("cat sea cote жук the absent"), word; wire_next(&rest, &word);)
        collection_add_to_tier(&collection, 1 + word.size % 2, word);
    struct dictionary *dictionary = compile_dictionary(&collection, &error);
    REQUIRE(dictionary);
    collection_free(&collection);
    return dictionary;
}

struct catalog *fixture_catalog(struct dictionary **dictionaries, size_t count)
{
    struct catalog *catalog = allocate(1, sizeof *catalog);
    struct error error;
    REQUIRE(config_init(&catalog->config, &error));
    catalog->references = 1;
    catalog->dictionaries = allocate(count, sizeof *catalog->dictionaries);
    for (size_t i = 0; i < count; i++) {
        const char name[] = {'d', (char)('0' + i), '\0'};
        REQUIRE(config_add_source(&catalog->config, span_of(name), &error));
        catalog->dictionaries[i] = dictionaries[i];
    }
    struct limits *limits = &catalog->config.limits;
    limits->request_milliseconds = REQUEST_MILLISECONDS;
    limits->line_bytes = 5000;
    limits->board_cells = 400;
    limits->request_bytes = 32 * MIB;
    limits->upload_words = 300;
    limits->extra_words = 20;
    return catalog;
}

static struct runner *runner_of(bool is_portable)
{
    static struct stats stats;
    static struct budget budget;
    static struct scratch_pool scratch;
    static struct runner runner;
    if (!runner.stats) {
        REQUIRE(stats_init(&stats, 1));
        budget_init(&budget, 1);
        budget.limits[RESOURCE_REQUEST_MEMORY] = 48 * MIB;
        scratch_pool_init(&scratch, &budget);
        runner = (struct runner){.stats = &stats, .counters = stats.threads};
        workspace_init(&runner.workspace, KERNEL_PORTABLE, &scratch);
    }
    runner.workspace.kernel = is_portable ? KERNEL_PORTABLE : kernel_best();
    return &runner;
}

struct workspace *fixture_workspace(bool is_portable)
{
    struct workspace *workspace = &runner_of(is_portable)->workspace;
    workspace_reset(workspace);
    workspace->allowance = (struct allowance){
        .deadline = clock_now() + REQUEST_MILLISECONDS * MILLISECOND, .memory = 32 * MIB};
    return workspace;
}

static size_t count_replies(struct span output)
{
    size_t count = 0;
    bool is_ended = true;
    REQUIRE(output.size == 0 || span_ends(output, "\n"));
    while (output.size) {
        struct span line = span_cut(&output, '\n');
        REQUIRE(line.size > 0 && is_printable(line));
        struct span tag = span_cut(&line, ' ');
        is_ended = span_is(tag, "ok") || span_is(tag, "err");
        count += is_ended;
    }
    REQUIRE(is_ended);
    return count;
}

/* A line past the limit is refused whatever it holds, so it is not blank. */
static size_t count_requests(struct span input, size_t line_bytes)
{
    size_t count = 0;
    while (input.size) {
        struct span line = span_cut(&input, '\n');
        line.size -= span_ends(line, "\r");
        count +=
            line.size > line_bytes || span_count(line, ' ') + span_count(line, '\t') < line.size;
    }
    return count;
}

/* Runs the whole lines that have arrived, and returns the number of replies. */
static size_t drain(struct batcher *batcher, struct catalog *catalog, struct session *session,
                    struct runner *runner)
{
    static const atomic_bool never;
    size_t replies = 0;
    while (batcher_has_lines(batcher)) {
        struct job *job = batcher_take(batcher, &catalog->config.limits, true);
        job->catalog = catalog_hold(catalog);
        job->session = session;
        job->cancelled = &never;
        job->received = clock_now();
        while (job) {
            job_run(job, runner);
            batcher_learn(batcher, job_split(job) == 0);
            if (job->need.amount) /* there is nobody to give way */
                job_refuse(job->next, &(struct error){ERROR_BUSY, "there is no room"});
            replies += count_replies(buffer_span(&job->output));
            struct job *next = job->next;
            job_free(job);
            job = next;
        }
    }
    return replies;
}

void fixture_serve(struct catalog *catalog, struct span requests, size_t chunk)
{
    struct runner *runner = runner_of(requests.size % 2);
    struct budget *budget = runner->workspace.budget;
    struct session session = {0};
    holder_init(&session.holder, budget_open_account(budget, 1, false));
    struct batcher batcher = {0};
    size_t replies = 0;
    for (size_t at = 0; at < requests.size; at += chunk) {
        batcher_add(&batcher,
                    (struct span){requests.data + at, size_min(chunk, requests.size - at)},
                    &catalog->config.limits);
        replies += drain(&batcher, catalog, &session, runner);
    }
    batcher_end(&batcher, false);
    replies += drain(&batcher, catalog, &session, runner);
    REQUIRE(replies == count_requests(requests, catalog->config.limits.line_bytes));
    batcher_free(&batcher);
    session_free(&session);
    workspace_reset(&runner->workspace);
    REQUIRE(budget_held(budget, RESOURCE_REQUEST_MEMORY) == 0);
}

void fixture_exercise(struct dictionary *dictionary)
{
    static const char requests[] = "dicts\n"
                                   "lookup prefix=\n"
                                   "lookup prefix=c top=2\n"
                                   "lookup cat côte tat жук\n"
                                   "solve cat/ôes/жук min_length=1\n"
                                   "solve ?a/t? rules=ruzzle sort=length\n"
                                   "summary (c|t)a/(te)s swaps=1\n"
                                   "score cat/sea reuse=repeat\n"
                                   "solve catseatcat/teascatsea/жукcôteéña/abcdefghij/"
                                   "klmnopqrst/uvwxyzcats/catseatcat/teascatsea/"
                                   "catseatcat/teascatsea/catseatcat/teascatsea/beefbeefqu\n"
                                   "check ca/ts one:cat,act two:cat,tat\n"
                                   "roll size=2x2 seed=1 contains=cat tries=3\n"
                                   "solve cat/ôes/жук max_tier=1\n"
                                   "trace cat/sea 0,1 max_tier=1\n"
                                   "use extra=tac,côte ban=cat\n"
                                   "solve cat/ôes\n"
                                   "lookup prefix=c\n"
                                   "summary cat/ôes extra=sac ban=cote,tac\n"
                                   "lookup prefix= max_tier=1 extra=cats ban=tac\n";
    struct catalog *catalog = fixture_catalog(&dictionary, 1);
    fixture_serve(catalog, span_of(requests), sizeof requests);
    catalog_release(catalog);
}

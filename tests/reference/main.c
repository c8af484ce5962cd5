/* The reference solver as a program. It reads one board a line in wire notation, answers as
 * `bogglectl score` or `solve` does, and ends standard error with the seconds spent solving. */
#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/rules/presets.h"
#include "common/text/folding_text.h"
#include "common/text/list_reader.h"
#include "tests/reference/reference.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define USAGE                                                                         \
    "usage: reference WORDS [--fold-accents] [--skip-capitalized] [--solve | --dead]" \
    " [--encoding=NAME] [--fold-letters=A:B,...] [KEY=VALUE]... < BOARDS"

struct run {
    struct reference reference;
    struct rules rules;
    struct list_format format;
    struct workspace workspace;
    bool skips_capitalized, lists_words, counts_dead;
    uint64_t nanoseconds;
};

static bool read_argument(struct run *run, struct span argument, struct error *error)
{
    struct span name = span_cut(&argument, '=');
    enum key_id key = rules_find_key(name);
    if (key != NUMBER_OF_KEYS)
        return rules_set(&run->rules, key, argument, error);
    if (span_is(name, "--encoding"))
        return list_format_set_encoding(&run->format, argument, error);
    if (span_is(name, "--fold-letters"))
        return folding_add_folds(&run->reference.folding, argument, error);
    if (span_is(name, "--fold-accents"))
        run->reference.folding.accents = true;
    else if (span_is(name, "--skip-capitalized"))
        run->skips_capitalized = true;
    else if (span_is(name, "--solve"))
        run->lists_words = true;
    else if (span_is(name, "--dead"))
        run->counts_dead = true;
    else if (!span_is(name, "rules") || !argument.data)
        return FAIL(error, ERROR_BAD_REQUEST, "unknown argument \"%.*s\"; " USAGE, SHOWN(name));
    return true;
}

static bool read_arguments(struct run *run, int count, char **arguments, struct error *error)
{
    struct span preset = span_of(PRESET_DEFAULT);
    if (count < 2)
        return FAIL(error, ERROR_BAD_REQUEST, USAGE);
    for (int i = 2; i < count; i++)
        if (span_starts(span_of(arguments[i]), "rules="))
            preset = span_of(arguments[i] + strlen("rules="));
    bool ok = preset_load(preset, &run->rules, error);
    for (int i = 2; ok && i < count; i++)
        ok = read_argument(run, span_of(arguments[i]), error);
    return ok && rules_check(&run->rules, error);
}

static enum skip take_word(void *context, struct span word)
{
    struct run *run = context;
    if (!run->skips_capitalized || !letters_are_capitalized(word))
        reference_add(&run->reference, word);
    return SKIP_NONE;
}

static bool read_words(struct run *run, const char *path, struct error *error)
{
    struct buffer contents = {0};
    struct list_reader reader = {
        .name = path, .format = &run->format, .take = take_word, .context = run};
    bool ok = file_read(path, WORDLIST_BYTES_MAX, &contents, error) &&
              list_reader_run(&reader, &contents, error);
    if (run->rules.q_is_auto && 2 * run->reference.qu_words < run->reference.q_words)
        run->rules.q = Q_IS_PLAIN;
    buffer_free(&contents);
    return ok;
}

static int compare_words(const void *left, const void *right)
{
    const struct reference_word *a = *(struct reference_word *const *)left;
    const struct reference_word *b = *(struct reference_word *const *)right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->spelling, b->spelling);
}

static void print_answer(struct run *run, const struct board *board)
{
    struct reference *reference = &run->reference;
    if (!run->lists_words) {
        printf("%" PRIu64 "\t%zu\t%s", reference->score, reference->count,
               reference->longest ? reference->longest->spelling : "");
        if (run->counts_dead)
            printf("\t%zu", reference_dead_tiles(reference, board));
        putchar('\n');
        return;
    }
    if (reference->board_count > 1)
        putchar('\n');
    if (reference->count)
        qsort(reference->words, reference->count, sizeof *reference->words, compare_words);
    for (size_t i = 0; i < reference->count; i++)
        printf("%s\t%" PRIu64 "\n", reference->words[i]->spelling, reference->words[i]->score);
}

static bool answer(struct run *run, struct span text, struct error *error)
{
    struct board board;
    if (utf8_valid_size(text) < text.size)
        return FAIL(error, ERROR_BAD_ENCODING, "the board is not UTF-8");
    workspace_reset(&run->workspace);
    board_init(&board, &run->reference.folding, &run->rules, &run->workspace);
    if (!board_parse(&board, text, BOARD_CELLS_MAX, error))
        return false;
    uint64_t start = clock_now();
    reference_solve(&run->reference,
                    &(struct reference_query){&board, &run->rules, NO_CELL, run->counts_dead});
    run->nanoseconds += clock_now() - start;
    print_answer(run, &board);
    return true;
}

static bool answer_all(struct run *run, struct error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (size_t number = 1; ok && getline(&line, &capacity, stdin) > 0; number++) {
        struct span text = utf8_trim((struct span){line, strcspn(line, "\r\n")});
        ok = text.size == 0 || answer(run, text, error) || FAIL_AT(error, "line %zu: ", number);
    }
    free(line);
    return ok;
}

int main(int count, char **arguments)
{
    static struct run run;
    struct error error;
    struct budget budget;
    struct scratch_pool scratch;
    budget_init(&budget, 1);
    scratch_pool_init(&scratch, &budget);
    workspace_init(&run.workspace, KERNEL_PORTABLE, &scratch);
    bool ok = read_arguments(&run, count, arguments, &error) &&
              read_words(&run, arguments[1], &error) && answer_all(&run, &error);
    if (ok)
        fprintf(stderr, "%.6f\n", (double)run.nanoseconds / SECOND);
    else
        fprintf(stderr, "reference: %s\n", error.message);
    reference_free(&run.reference);
    workspace_free(&run.workspace);
    return ok ? STATUS_OK : STATUS_BAD_INPUT;
}

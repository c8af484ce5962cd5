#include "client/tools/proof/ledger.h"

#include "common/base/file.h"
#include "common/base/whole_file.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#define MAGIC "boggled proof state "
#define FORMAT "1"
#define FILE_BYTES_MAX (4096 * MIB)

void ledger_free(struct ledger *ledger)
{
    ranking_free(&ledger->found);
    buffer_free(&ledger->rest);
}

bool ledger_sort(struct ledger *ledger, struct error *error)
{
    struct plan *plan = ledger->plan;
    ranking_sort(&ledger->found, plan->wants_best ? 1 : SIZE_MAX);
    ledger->sorted_count = ledger->found.count;
    if (plan->wants_best && ledger->found.count)
        plan->at_least = ledger->found.boards[0].merit;
    return ledger->found.count <= LEDGER_BOARDS_MAX ||
           FAIL(error, ERROR_TOO_LARGE,
                "more than the limit of %d boards reach %" PRIu64
                "; raise --at-least, or use --part",
                LEDGER_BOARDS_MAX, plan->at_least);
}

/* Boards may come twice, as from the pieces of a class that is its own mirror image. Sorting drops
 * those, and waits until the number has doubled. */
bool ledger_add_boards(struct ledger *ledger, struct span lines, struct error *error)
{
    ranking_add(&ledger->found, lines);
    return ledger->found.count < 2 * ledger->sorted_count || ledger_sort(ledger, error);
}

/* FNV-1a. A lost line could turn a proof into a wrong one. */
static void add_checksum(struct buffer *out, struct span text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (uint8_t)text.data[i]) * UINT64_C(0x100000001b3);
    buffer_printf(out, "end %016" PRIx64 "\n", hash);
}

static void add_options(struct buffer *out, const struct plan *plan)
{
    if (plan->wants_best)
        buffer_add_text(out, "the best board");
    else
        buffer_printf(out, "--at-least %" PRIu64 " --part %" PRIu64 "/%" PRIu64, plan->at_least,
                      plan->part, plan->parts);
}

bool ledger_save(const struct ledger *ledger, struct span under_way, const char *path,
                 struct error *error)
{
    const struct plan *plan = ledger->plan;
    struct buffer text = {0};
    buffer_printf(&text, MAGIC FORMAT "\nproblem %.*s\nfor ", WHOLE(plan->problem));
    add_options(&text, plan);
    buffer_printf(&text, "\ntarget %" PRIu64 "\nstarted %zu\nmicroseconds %" PRIu64 "\n",
                  plan->at_least, ledger->started, ledger->microseconds);
    buffer_printf(&text, "rest%.*s%.*s\n", WHOLE(ledger->rest), WHOLE(under_way));
    for (size_t i = 0; i < ledger->found.count; i++)
        buffer_printf(&text, "%s\n", ledger->found.boards[i].line);
    add_checksum(&text, buffer_span(&text));
    const bool ok = whole_file_write(path, buffer_span(&text), 0666, error);
    buffer_free(&text);
    return ok;
}

static bool is_whole(struct span text)
{
    const char *last = memrchr(text.data, '\n', text.size - 1);
    const size_t size = last ? (size_t)(last + 1 - text.data) : 0;
    struct buffer end = {0};
    add_checksum(&end, (struct span){text.data, size});
    const bool matches = span_equal(buffer_span(&end), span_after(text, size));
    buffer_free(&end);
    return matches;
}

/* What follows the first word of the next line. */
static struct span take_value(struct span *text)
{
    struct span line = span_cut(text, '\n');
    span_cut(&line, ' ');
    return line;
}

static bool check_subject(const struct plan *plan, struct span *text, struct error *error)
{
    if (!span_equal(take_value(text), plan->problem))
        return FAIL(
            error, ERROR_BAD_FILE,
            "2: it is of a proof with other words, rules, goal or board; name another file");
    struct buffer options = {0};
    add_options(&options, plan);
    const struct span saved = take_value(text);
    const bool ok = span_equal(saved, buffer_span(&options)) ||
                    FAIL(error, ERROR_BAD_FILE, "3: it is for %.*s, not %s; name another file",
                         SHOWN(saved), buffer_string(&options));
    buffer_free(&options);
    return ok;
}

/* A message starts with its line's number. */
static bool read_state(struct ledger *ledger, struct span text, struct error *error)
{
    struct plan *plan = ledger->plan;
    const struct span whole = text;
    if (!span_starts(text, MAGIC))
        return FAIL(error, ERROR_BAD_FILE, "1: it is not the state of a proof; name another file");
    if (!span_is(span_cut(&text, '\n'), MAGIC FORMAT))
        return FAIL(error, ERROR_BAD_FILE, "1: it is damaged, or from a later release");
    if (!is_whole(whole))
        return FAIL(error, ERROR_BAD_FILE, "%zu: it is cut short, or has been changed",
                    size_max(span_count(whole, '\n'), 1));
    if (!check_subject(plan, &text, error))
        return false;
    uint64_t started = 0;
    if (!span_to_number(take_value(&text), &plan->at_least) ||
        !span_to_number(take_value(&text), &started) || started > plan->class_count ||
        !span_to_number(take_value(&text), &ledger->microseconds))
        return FAIL(error, ERROR_BAD_FILE, "4: its counts are damaged");
    ledger->started = started;
    for (struct span rest = take_value(&text), class; wire_next(&rest, &class);)
        buffer_printf(&ledger->rest, " %.*s", WHOLE(class));
    return ledger_add_boards(ledger, text, error);
}

bool ledger_load(struct ledger *ledger, const char *path, bool *is_loaded, struct error *error)
{
    struct stat status;
    struct buffer text = {0};
    *is_loaded = false;
    if (stat(path, &status) != 0)
        return errno == ENOENT || FAIL(error, ERROR_BAD_FILE, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return FAIL(error, ERROR_BAD_FILE, "%s: --state needs an ordinary file", path);
    bool ok = file_read(path, FILE_BYTES_MAX, &text, error);
    *is_loaded = text.size;
    ok = ok && (!*is_loaded || read_state(ledger, buffer_span(&text), error) ||
                FAIL_AT(error, "%s:", path));
    buffer_free(&text);
    return ok;
}

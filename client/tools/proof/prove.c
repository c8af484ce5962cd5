/* prove: searches every board. It prints nothing until the search is whole. */
#include "client/tools/tools.h"

#include "client/tools/proof/estimate.h"
#include "client/tools/proof/schedule.h"

#include <inttypes.h>

static bool check_options(struct client *client)
{
    const bool estimates = client_option(client, OPTION_ESTIMATE);
    const char *fault = NULL;
    if (!client_option(client, KEY_SIZE) && !client_option(client, KEY_FIXED) &&
        !client_option(client, KEY_MASK))
        fault = "prove needs --size, --fixed or --shape, as in: bogglectl prove --size 3x3";
    else if (client_option(client, OPTION_PART) && !client_option(client, KEY_AT_LEAST))
        fault = "--part needs --at-least, since a part cannot know the best of the others";
    else if (estimates &&
             (client_option(client, OPTION_STATE) || client_option(client, OPTION_SVG)))
        fault = "--estimate finds no boards, so it takes neither --state nor --svg";
    else if (!estimates && client_option(client, OPTION_SAMPLE_SECONDS))
        fault = "--seconds is for --estimate; a proof runs to its end";
    return !fault || FAIL(&client->error, ERROR_BAD_REQUEST, "%s", fault);
}

static bool estimate(struct plan *plan, struct client *client)
{
    uint64_t milliseconds = 0;
    return options_number(&client->options, OPTION_SAMPLE_SECONDS, &milliseconds, &client->error) &&
           estimate_run(plan, milliseconds);
}

static void print_conclusion(const struct ledger *ledger, struct client *client)
{
    const struct plan *plan = ledger->plan;
    struct buffer *out = &client->output.text;
    const char *part = client_option(client, OPTION_PART);
    const char *unit = plan->goal == FIELD_WORDS ? "word" : "point";
    buffer_printf(out, "%sProved%s%s: ", ledger->found.count ? "\n" : "", part ? " for part " : "",
                  part ? part : "");
    if (plan->wants_best)
        buffer_printf(out, "no board has more than %" PRIu64 " %s%s.\n", plan->at_least, unit,
                      plural(plan->at_least));
    else
        buffer_printf(out, "%zu board%s %s %" PRIu64 " %s%s or more.\n", ledger->found.count,
                      plural(ledger->found.count), ledger->found.count == 1 ? "has" : "have",
                      plan->at_least, unit, plural(plan->at_least));
    buffer_printf(out, "That took %s of processor time.\n",
                  duration_of((double)ledger->microseconds / 1e6).text);
}

static bool print_boards(struct ledger *ledger, struct client *client)
{
    struct plan *plan = ledger->plan;
    if (plan->wants_best && ledger->found.count == 0)
        return FAIL(
            &client->error, ERROR_DICT_CHANGED,
            "the proof did not meet the board that optimize found; were the words changed?");
    for (size_t i = 0; i < ledger->found.count; i++)
        if (!maker_print(&plan->maker, span_of(ledger->found.boards[i].line)))
            return false;
    if (client->output.format == FORMAT_TEXT)
        print_conclusion(ledger, client);
    if (ledger->found.count == 0)
        output_raise(&client->output, STATUS_NO);
    return true;
}

static bool prove(struct plan *plan, struct client *client)
{
    const char *path = client_option(client, OPTION_STATE);
    struct ledger ledger = {.plan = plan, .found.goal = plan->goal};
    bool is_resumed = false;
    const bool ok = (!path || ledger_load(&ledger, path, &is_resumed, &client->error)) &&
                    (is_resumed || !plan->wants_best || plan_choose_target(plan)) &&
                    schedule_run(&ledger, path) && ledger_sort(&ledger, &client->error) &&
                    print_boards(&ledger, client);
    ledger_free(&ledger);
    return ok;
}

bool prove_run(struct client *client)
{
    struct plan plan = {0};
    const bool ok = check_options(client) && plan_make(&plan, client) &&
                    (client_option(client, OPTION_ESTIMATE) ? estimate : prove)(&plan, client);
    plan_free(&plan);
    /* The statuses 0 and 1 say that the search was whole. */
    if (!ok && error_status(client->error.code) <= STATUS_NO)
        client->error.code = ERROR_BAD_VALUE;
    return ok;
}

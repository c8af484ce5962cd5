#include "client/tools/proof/plan.h"

#include "common/base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool list_classes(struct plan *plan, struct client *client)
{
    struct buffer *request = &client->link.requests;
    struct reply reply;
    buffer_printf(request, "classes%s", buffer_string(&plan->maker.keys));
    wire_add_key(request, KEY_PART, span_of(""));
    buffer_printf(request, "%" PRIu64 "/%" PRIu64, plan->part, plan->parts);
    if (!client_call(client, &reply))
        return false;
    const struct span problem = wire_field(reply.fields, FIELD_PROBLEM);
    buffer_add_span(&plan->text, problem);
    buffer_add_span(&plan->text, reply.lines);
    plan->problem = (struct span){plan->text.data, problem.size};
    struct span lines = span_after(buffer_span(&plan->text), problem.size);
    struct span groups = lines;
    struct reply_line line;
    for (size_t i = 0;
         i < COUNT_OF(plan->group_sizes) && reply_next_tagged(&groups, "group", &line); i++)
        plan->group_sizes[i] = utf8_length(wire_field(line.fields, FIELD_VALUE));
    plan->classes = allocate(span_count(lines, '\n') + 1, sizeof *plan->classes);
    while (reply_next_tagged(&lines, "class", &line))
        plan->classes[plan->class_count++] = line.name;
    return true;
}

bool plan_make(struct plan *plan, struct client *client)
{
    *plan =
        (struct plan){.wants_best = !client_option(client, KEY_AT_LEAST), .part = 1, .parts = 1};
    const struct span part = span_or_none(client_option(client, OPTION_PART));
    if (part.data && !span_to_part(part, &plan->part, &plan->parts))
        return FAIL(&client->error, ERROR_BAD_VALUE,
                    "--part takes I/N, with I from 1 to N, as in 2/8, not \"%.*s\"", SHOWN(part));
    if (!maker_read_goal(client, &plan->goal) ||
        !options_number(&client->options, KEY_AT_LEAST, &plan->at_least, &client->error) ||
        !maker_start(&plan->maker, client))
        return false;
    plan->workers = client->workers;
    return list_classes(plan, client);
}

void plan_free(struct plan *plan)
{
    maker_free(&plan->maker);
    buffer_free(&plan->text);
    free(plan->classes);
}

/* Any target that some board reaches will do, so a run that fails is no loss. */
static void on_run(const struct ticket *ticket, const struct reply *reply)
{
    struct plan *plan = ticket->context;
    struct span lines = reply->lines;
    if (!reply->error)
        plan->at_least = size_max(plan->at_least, wire_number(span_cut(&lines, '\n'), plan->goal));
}

bool plan_choose_target(struct plan *plan)
{
    struct client *client = plan->maker.client;
    const uint64_t cells = span_count(plan->classes[0], ',') + 1;
    const uint64_t steps = 5 * cells * cells * cells;
    output_progress(&client->output, "looking for a good board to beat");
    for (uint64_t run = 0; run < cells; run++) {
        buffer_printf(&client->link.requests, "optimize%s dice=none seed=prove top=1",
                      buffer_string(&plan->maker.keys));
        wire_add_key_number(&client->link.requests, KEY_RUN, steps);
        wire_add_key_number(&client->link.requests, KEY_FIRST, run * steps);
        wire_add_key_number(&client->link.requests, KEY_BOARDS, steps);
        link_queue(&client->link, (struct ticket){.handle = on_run, .context = plan});
    }
    return link_drain(&client->link);
}

void plan_start_request(const struct plan *plan, uint64_t milliseconds)
{
    struct buffer *request = &plan->maker.client->link.requests;
    buffer_add_text(request, "prove");
    buffer_add_span(request, buffer_span(&plan->maker.keys));
    wire_add_key(request, KEY_PROBLEM, plan->problem);
    wire_add_key_number(request, KEY_AT_LEAST, plan->at_least);
    wire_add_key(request, KEY_RAISE, span_of(plan->wants_best ? "true" : "false"));
    wire_add_key(request, KEY_SLICE, span_of(""));
    buffer_add_thousandths(request, milliseconds);
}

double plan_count_boards(const struct plan *plan, struct span class)
{
    double count = 1;
    for (struct span set; wire_next_item(&class, &set);) {
        const bool is_group = span_is(set, "1") || span_is(set, "2");
        count *= (double)(is_group ? plan->group_sizes[span_is(set, "2")] : utf8_length(set));
    }
    return count;
}

struct duration duration_of(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds)
        unit++;
    const double count = seconds / units[unit].seconds;
    struct duration duration;
    snprintf(duration.text, sizeof duration.text, "%.*f %s", count < 10, count, units[unit].name);
    return duration;
}

/* optimize: keeps one run of the search going for each of the daemon's workers, as a chain of short
 * requests. The steps of a seed are the same however they are cut up, so with a count of boards
 * the result does not depend on the workers or the machine. */
#include "client/tools/tools.h"

#include "client/tools/maker.h"
#include "client/tools/ranking.h"

#include <inttypes.h>
#include <stdlib.h>

#define REQUEST_TIME (100 * MILLISECOND)

struct chain {
    uint64_t first, step, end; /* of its run */
    uint64_t size;             /* of its next request, in boards */
    uint64_t sent_at;
    struct buffer state;
    struct buffer held; /* boards that wait for the runs before this one */
    uint64_t taken;     /* the step up to which its boards have been offered */
};

struct search {
    struct maker maker;
    uint64_t board_limit, deadline, target, top;
    uint64_t run_length, next_run;
    /* A count of boards promises the result of one worker, which meets the target in the earliest
     * run that can. So runs are then taken in order, and `due_run` is the first step of the next.
     */
    bool is_in_order;
    uint64_t due_run;
    struct chain *chains;
    size_t chain_count;
    struct ranking best;
    uint64_t boards, started;
};

static volatile sig_atomic_t was_interrupted;
static struct link *interrupted_link;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    was_interrupted = interrupted_link->is_stopped = true;
}

static const char *goal_name(const struct search *search)
{
    return field_table[search->best.goal].name.data;
}

static uint64_t best_merit(const struct search *search)
{
    return search->best.count ? search->best.boards[0].merit : 0;
}

static void remark_on_best(const struct search *search, const char *lead)
{
    struct reply_line board;
    reply_find(span_of(search->best.boards[0].line), "board", &board);
    output_remark(&search->maker.client->output, "%s%s %" PRIu64 " after %" PRIu64 " boards: %.*s",
                  lead, goal_name(search), best_merit(search), search->boards, WHOLE(board.name));
}

static bool has_reached_target(const struct search *search)
{
    return search->best.count && best_merit(search) >= search->target;
}

static void on_range(const struct ticket *ticket, const struct reply *reply);

/* Asks for the chain's next range, in a new run if its own is over. */
static void extend(struct search *search, size_t number)
{
    struct chain *chain = &search->chains[number];
    struct link *link = &search->maker.client->link;
    if (chain->step == chain->end) {
        chain->first = chain->step = chain->taken = size_min(search->next_run, search->board_limit);
        chain->end = search->next_run =
            size_min(chain->step + search->run_length, search->board_limit);
        chain->state.size = 0;
    }
    if (chain->step == chain->end || (search->boards && clock_now() >= search->deadline))
        return;
    buffer_printf(&link->requests, "optimize%s", buffer_string(&search->maker.keys));
    wire_add_key_number(&link->requests, KEY_RUN, search->run_length);
    wire_add_key_number(&link->requests, KEY_FIRST, chain->step);
    wire_add_key_number(&link->requests, KEY_BOARDS,
                        size_min(chain->size, chain->end - chain->step));
    if (chain->state.size)
        wire_add_key(&link->requests, KEY_STATE, buffer_span(&chain->state));
    chain->sent_at = clock_now();
    link_queue(link, (struct ticket){.handle = on_range, .context = search, .number = number});
}

static void take_range(struct search *search, struct chain *chain, const struct reply *reply)
{
    uint64_t boards = wire_number(reply->fields, FIELD_BOARDS);
    uint64_t taken = size_max(clock_now() - chain->sent_at, 1);
    chain->step += boards;
    if (boards == chain->size)
        chain->size = size_max(size_min(boards * 4, boards * REQUEST_TIME / taken), 1);
    chain->state.size = 0;
    buffer_add_span(&chain->state, wire_field(reply->fields, FIELD_STATE));
    for (struct span lines = reply->lines; lines.size;) {
        struct span line = span_cut(&lines, '\n');
        if (!span_starts(line, "board "))
            continue;
        buffer_add_span(&chain->held, line);
        buffer_add_byte(&chain->held, '\n');
        if (wire_number(line, search->best.goal) >= search->target)
            chain->end = chain->step;
    }
}

static void offer_held(struct search *search, struct chain *chain)
{
    search->boards += chain->step - chain->taken;
    chain->taken = chain->step;
    const uint64_t before = best_merit(search);
    ranking_add(&search->best, buffer_span(&chain->held));
    ranking_sort(&search->best, search->top);
    chain->held.size = 0;
    if (best_merit(search) > before && search->maker.client->output.shows_progress &&
        clock_now() - search->started > 300 * MILLISECOND)
        remark_on_best(search, "");
}

/* The chain of the run that is due, if it has boards to offer. */
static struct chain *due_chain(const struct search *search)
{
    for (struct chain *chain = search->chains; chain < search->chains + search->chain_count;
         chain++)
        if (chain->taken < chain->step && (!search->is_in_order || chain->first == search->due_run))
            return chain;
    return NULL;
}

/* Offers the boards that are due, and starts a new run for each that is over. */
static void settle_runs(struct search *search)
{
    for (struct chain *chain; !has_reached_target(search) && (chain = due_chain(search));) {
        offer_held(search, chain);
        if (chain->step == chain->end && !has_reached_target(search)) {
            search->due_run = chain->end;
            extend(search, (size_t)(chain - search->chains));
        }
    }
}

static void on_range(const struct ticket *ticket, const struct reply *reply)
{
    struct search *search = ticket->context;
    struct client *client = search->maker.client;
    struct chain *chain = &search->chains[ticket->number];
    if (!reply->error)
        take_range(search, chain, reply);
    else if (reply->error->code == ERROR_TIMEOUT && chain->size > 1)
        chain->size = size_max(chain->size / 4, 1);
    else
        client->error = *reply->error;
    const bool goes_on = chain->step < chain->end;
    settle_runs(search);
    if (client->error.code || has_reached_target(search)) {
        client->link.is_stopped = true;
        return;
    }
    output_progress(&client->output, "%" PRIu64 " boards in %.0f s; the best has %s %" PRIu64,
                    search->boards, (double)(clock_now() - search->started) / 1e9,
                    goal_name(search), best_merit(search));
    if (goes_on)
        extend(search, ticket->number);
}

static bool read_options(struct search *search, struct client *client)
{
    const struct options *options = &client->options;
    uint64_t milliseconds = 0;
    if (!options_number(options, OPTION_SECONDS, &milliseconds, &client->error))
        return false;
    search->is_in_order = client_option(client, OPTION_BOARDS) && client_option(client, KEY_TARGET);
    search->deadline = milliseconds * MILLISECOND;
    if (!milliseconds && client_option(client, OPTION_BOARDS))
        search->deadline = INT64_MAX;
    else if (!milliseconds)
        search->deadline = (client_option(client, KEY_TARGET) ? 60 : 10) * SECOND;
    return options_number(options, OPTION_BOARDS, &search->board_limit, &client->error) &&
           maker_read_goal(client, &search->best.goal) &&
           options_number(options, KEY_TARGET, &search->target, &client->error) &&
           options_number(options, KEY_TOP_BOARDS, &search->top, &client->error);
}

/* Asks, with one board, how long a run is. */
static bool plan(struct search *search, struct client *client)
{
    struct reply reply;
    buffer_printf(&client->link.requests, "optimize%s boards=1",
                  buffer_string(&search->maker.keys));
    if (!client_call(client, &reply))
        return false;
    /* A run must have time to cool. */
    search->run_length =
        size_max(size_min(wire_number(reply.fields, FIELD_RUN), search->board_limit / 2), 1);
    search->chains = allocate(client->workers, sizeof *search->chains);
    search->chain_count = client->workers;
    search->started = clock_now();
    search->deadline += search->started;
    return true;
}

static bool run_chains(struct search *search, struct client *client)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    interrupted_link = &client->link;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    for (size_t i = 0; i < search->chain_count; i++) {
        search->chains[i].size = 16;
        extend(search, i);
    }
    link_drain(&client->link);
    for (size_t i = 0; i < search->chain_count && !has_reached_target(search); i++)
        offer_held(search, &search->chains[i]);
    /* Ctrl-C reaches a private daemon too, and that is no failure. */
    if (was_interrupted)
        client->error = client->link.failure = (struct error){0};
    if (client->error.code || client->link.failure.code) {
        if (search->best.count)
            remark_on_best(search, "the search was cut short, at ");
        return false;
    }
    bool ok = true;
    for (size_t i = 0; i < search->best.count; i++)
        ok = maker_print(&search->maker, span_of(search->best.boards[i].line)) && ok;
    if (client->output.format == FORMAT_TEXT)
        buffer_printf(&client->output.text, "\nTried %" PRIu64 " boards in %.1f s.\n",
                      search->boards, (double)(clock_now() - search->started) / 1e9);
    return ok && (search->target == UINT64_MAX || has_reached_target(search) ||
                  FAIL(&client->error, ERROR_UNMET,
                       "target: no board reached %" PRIu64 " in %" PRIu64 " tries", search->target,
                       search->boards));
}

bool optimize_run(struct client *client)
{
    struct search search = {0};
    bool ok = read_options(&search, client) && maker_start(&search.maker, client) &&
              plan(&search, client) && run_chains(&search, client);
    for (size_t i = 0; i < search.chain_count; i++) {
        buffer_free(&search.chains[i].state);
        buffer_free(&search.chains[i].held);
    }
    free(search.chains);
    ranking_free(&search.best);
    maker_free(&search.maker);
    return ok;
}

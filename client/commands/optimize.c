/* optimize: keeps one run of the search going for each of the daemon's workers, as a chain of short
 * requests. The steps of a seed are the same however they are cut up, so with a count of boards
 * the result does not depend on the workers or the machine. */
#include "client/commands/commands.h"

#include "client/session/dealing.h"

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

struct best_board {
    char *line;
    struct span class; /* in the line */
    uint64_t merit;
};

struct search {
    struct dealing dealing;
    uint64_t goal; /* its place among the key's choices */
    uint64_t board_limit, deadline, target, top;
    uint64_t run_length, next_run;
    /* A count of boards promises the result of one worker, which meets the target in the earliest
     * run that can. So runs are then taken in order, and `due_run` is the first step of the next.
     */
    bool is_in_order;
    uint64_t due_run;
    struct chain *chains;
    size_t chain_count;
    struct best_board *best;
    size_t best_count;
    uint64_t boards, started;
};

static volatile sig_atomic_t *stop_flag;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    *stop_flag = true;
}

static const char *goal_name(const struct search *search)
{
    return key_table[KEY_GOAL].choices[search->goal];
}

static bool outranks(const struct best_board *a, const struct best_board *b)
{
    return a->merit != b->merit ? a->merit > b->merit : span_compare(a->class, b->class) < 0;
}

static uint64_t merit_of(const struct search *search, struct span line)
{
    return wire_number(line, search->goal ? FIELD_WORDS : FIELD_SCORE);
}

static void offer(struct search *search, struct span line)
{
    struct output *output = &search->dealing.client->output;
    struct best_board board = {.line = span_duplicate(line), .merit = merit_of(search, line)};
    board.class = wire_field(span_of(board.line), FIELD_CLASS);
    for (size_t i = 0; i < search->best_count; i++) {
        if (span_equal(search->best[i].class, board.class)) {
            free(board.line);
            return;
        }
    }
    search->best = reallocate(search->best, search->best_count + 1, sizeof *search->best);
    size_t at = search->best_count++;
    for (; at > 0 && outranks(&board, &search->best[at - 1]); at--)
        search->best[at] = search->best[at - 1];
    search->best[at] = board;
    if (at == 0 && output->shows_progress && clock_now() - search->started > 300 * MILLISECOND &&
        (search->best_count == 1 || board.merit > search->best[1].merit)) {
        struct reply_line parts;
        reply_next_line(&line, &parts);
        output_remark(output, "%s %" PRIu64 " after %" PRIu64 " boards: %.*s", goal_name(search),
                      board.merit, search->boards, SHOWN(parts.name));
    }
    if (search->best_count > search->top)
        free(search->best[--search->best_count].line);
}

static bool has_reached_target(const struct search *search)
{
    return search->best_count && search->best[0].merit >= search->target;
}

static void on_range(const struct ticket *ticket, const struct reply *reply);

/* Asks for the chain's next range, in a new run if its own is over. */
static void extend(struct search *search, size_t number)
{
    struct chain *chain = &search->chains[number];
    struct link *link = &search->dealing.client->link;
    if (chain->step == chain->end) {
        chain->first = chain->step = chain->taken = size_min(search->next_run, search->board_limit);
        chain->end = search->next_run =
            size_min(chain->step + search->run_length, search->board_limit);
        chain->state.size = 0;
    }
    if (chain->step == chain->end || (search->boards && clock_now() >= search->deadline))
        return;
    buffer_printf(&link->requests, "optimize%s", buffer_string(&search->dealing.keys));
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
        if (merit_of(search, line) >= search->target)
            chain->end = chain->step;
    }
}

static void offer_held(struct search *search, struct chain *chain)
{
    search->boards += chain->step - chain->taken;
    chain->taken = chain->step;
    for (struct span lines = buffer_span(&chain->held); lines.size;)
        offer(search, span_cut(&lines, '\n'));
    chain->held.size = 0;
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
    struct client *client = search->dealing.client;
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
                    goal_name(search), search->best_count ? search->best[0].merit : 0);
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
           options_number(options, KEY_GOAL, &search->goal, &client->error) &&
           options_number(options, KEY_TARGET, &search->target, &client->error) &&
           options_number(options, KEY_TOP_BOARDS, &search->top, &client->error);
}

/* Asks how many workers there are, and with one board how long a run is. */
static bool plan(struct search *search, struct client *client)
{
    struct reply reply;
    buffer_add_text(&client->link.requests, "version");
    if (!client_call(client, &reply))
        return false;
    size_t workers = size_max(size_min(wire_number(reply.fields, FIELD_WORKERS), 1024), 1);
    buffer_printf(&client->link.requests, "optimize%s boards=1",
                  buffer_string(&search->dealing.keys));
    if (!client_call(client, &reply))
        return false;
    /* A run must have time to cool. */
    search->run_length =
        size_max(size_min(wire_number(reply.fields, FIELD_RUN), search->board_limit / 2), 1);
    search->chains = allocate(workers, sizeof *search->chains);
    search->chain_count = workers;
    search->started = clock_now();
    search->deadline += search->started;
    return true;
}

static bool run_chains(struct search *search, struct client *client)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    stop_flag = &client->link.is_stopped;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    for (size_t i = 0; i < search->chain_count; i++) {
        search->chains[i].size = 16;
        extend(search, i);
    }
    link_drain(&client->link);

    /* What was found is worth having, whatever ended the search. */
    bool ok = !client->error.code;
    for (size_t i = 0; i < search->chain_count && !has_reached_target(search); i++)
        offer_held(search, &search->chains[i]);
    for (size_t i = 0; i < search->best_count; i++)
        ok = dealing_print(&search->dealing, span_of(search->best[i].line)) && ok;
    if (client->output.format == FORMAT_TEXT)
        buffer_printf(&client->output.text, "\nTried %" PRIu64 " boards in %.1f s.\n",
                      search->boards, (double)(clock_now() - search->started) / 1e9);
    return ok && (search->target == UINT64_MAX || has_reached_target(search) ||
                  FAIL(&client->error, ERROR_UNMET,
                       "target: no board reached %" PRIu64 " in %" PRIu64 " tries", search->target,
                       search->boards));
}

static bool run_optimize(struct client *client)
{
    struct search search = {0};
    bool ok = read_options(&search, client) && dealing_start(&search.dealing, client) &&
              plan(&search, client) && run_chains(&search, client);
    for (size_t i = 0; i < search.chain_count; i++) {
        buffer_free(&search.chains[i].state);
        buffer_free(&search.chains[i].held);
    }
    for (size_t i = 0; i < search.best_count; i++)
        free(search.best[i].line);
    free(search.chains);
    free(search.best);
    dealing_free(&search.dealing);
    return ok;
}

const struct command optimize_command = {
    "optimize",
    VERB_OPTIMIZE,
    "",
    0,
    NEEDS_WORDS,
    run_optimize,
    "search for the best boards",
    "tsv: board, score, words; the best first. Ctrl-C prints the best so far.\n"
    "Exits with 1 if --target is not reached. --dice keeps to real dice.\n\n"
    "  bogglectl optimize --size 3x3 --seconds 1\n"
    "  bogglectl optimize --goal words --fixed 'cat*/****/****' --boards 20000 --seed 1\n"};

/* optimize: keeps one run of the search going for each of the daemon's workers, as a chain of short
 * requests. The steps of a seed are the same however they are cut up, so with a count of boards
 * the result does not depend on the workers or the machine. */
#include "client/commands.h"

#include "client/dealing.h"
#include "common/wire.h"

#include <inttypes.h>
#include <stdlib.h>

#define REQUEST_TIME (100 * MILLISECOND)

struct chain {
    uint64_t step, end; /* of its run */
    uint64_t size;      /* of its next request, in boards */
    uint64_t sent_at;
    struct buffer state;
};

struct champion {
    char *line;
    struct span class; /* in the line */
    uint64_t merit;
};

struct hunt {
    struct dealing dealing;
    const char *goal;
    uint64_t board_limit, deadline, target, top;
    uint64_t run_length, next_run;
    struct chain *chains;
    size_t chain_count;
    struct champion *best;
    size_t best_count;
    uint64_t boards, started;
};

static volatile sig_atomic_t *stop_flag;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    *stop_flag = true;
}

static bool outranks(const struct champion *a, const struct champion *b)
{
    return a->merit != b->merit ? a->merit > b->merit : span_compare(a->class, b->class) < 0;
}

static void offer(struct hunt *hunt, struct span line)
{
    struct output *output = &hunt->dealing.client->output;
    struct champion board = {.line = span_duplicate(line), .merit = wire_number(line, hunt->goal)};
    board.class = wire_field(span_of(board.line), "class");
    for (size_t i = 0; i < hunt->best_count; i++) {
        if (span_equal(hunt->best[i].class, board.class)) {
            free(board.line);
            return;
        }
    }
    hunt->best = reallocate(hunt->best, hunt->best_count + 1, sizeof *hunt->best);
    size_t at = hunt->best_count++;
    for (; at > 0 && outranks(&board, &hunt->best[at - 1]); at--)
        hunt->best[at] = hunt->best[at - 1];
    hunt->best[at] = board;
    if (at == 0 && output->shows_progress && clock_now() - hunt->started > 300 * MILLISECOND &&
        (hunt->best_count == 1 || board.merit > hunt->best[1].merit)) {
        struct reply_line parts;
        reply_next_line(&line, &parts);
        output_remark(output, "%s %" PRIu64 " after %" PRIu64 " boards: %.*s", hunt->goal,
                      board.merit, hunt->boards, SHOWN(parts.name));
    }
    if (hunt->best_count > hunt->top)
        free(hunt->best[--hunt->best_count].line);
}

static bool has_reached_target(const struct hunt *hunt)
{
    return hunt->best_count && hunt->best[0].merit >= hunt->target;
}

static void on_stretch(const struct ticket *ticket, const struct reply *reply);

/* Asks for the chain's next stretch, in a new run if its own is over. */
static void extend(struct hunt *hunt, size_t number)
{
    struct chain *chain = &hunt->chains[number];
    struct link *link = &hunt->dealing.client->link;
    if (chain->step == chain->end) {
        chain->step = size_min(hunt->next_run, hunt->board_limit);
        chain->end = hunt->next_run = size_min(chain->step + hunt->run_length, hunt->board_limit);
        chain->state.size = 0;
    }
    if (chain->step == chain->end || (hunt->boards && clock_now() >= hunt->deadline))
        return;
    buffer_printf(&link->requests, "optimize%s", buffer_string(&hunt->dealing.keys));
    wire_add_number(&link->requests, "run", hunt->run_length);
    wire_add_number(&link->requests, "first", chain->step);
    wire_add_number(&link->requests, "boards", size_min(chain->size, chain->end - chain->step));
    if (chain->state.size)
        wire_add_field(&link->requests, "state", buffer_span(&chain->state));
    chain->sent_at = clock_now();
    link_queue(link, (struct ticket){.handle = on_stretch, .context = hunt, .number = number});
}

static void take_stretch(struct hunt *hunt, struct chain *chain, const struct reply *reply)
{
    uint64_t boards = wire_number(reply->fields, "boards");
    uint64_t taken = size_max(clock_now() - chain->sent_at, 1);
    hunt->boards += boards;
    chain->step += boards;
    if (boards == chain->size)
        chain->size = size_max(size_min(boards * 4, boards * REQUEST_TIME / taken), 1);
    chain->state.size = 0;
    buffer_add_span(&chain->state, wire_field(reply->fields, "state"));
    for (struct span lines = reply->lines; lines.size;) {
        struct span line = span_cut(&lines, '\n');
        if (span_starts(line, "board "))
            offer(hunt, line);
    }
}

static void on_stretch(const struct ticket *ticket, const struct reply *reply)
{
    struct hunt *hunt = ticket->context;
    struct client *client = hunt->dealing.client;
    struct chain *chain = &hunt->chains[ticket->number];
    if (!reply->error)
        take_stretch(hunt, chain, reply);
    else if (reply->error->code == ERROR_TIMEOUT && chain->size > 1)
        chain->size = size_max(chain->size / 4, 1);
    else
        client->error = *reply->error;
    if (client->error.code || has_reached_target(hunt)) {
        client->link.is_stopped = true;
        return;
    }
    output_progress(&client->output, "%" PRIu64 " boards in %.0f s; the best has %s %" PRIu64,
                    hunt->boards, (double)(clock_now() - hunt->started) / 1e9, hunt->goal,
                    hunt->best_count ? hunt->best[0].merit : 0);
    extend(hunt, ticket->number);
}

static bool read_options(struct hunt *hunt, struct client *client)
{
    const char *seconds = client_option(client, "seconds");
    uint64_t milliseconds = client_option(client, "target") ? 60000 : 10000;
    if (seconds && (!span_to_thousandths(span_of(seconds), &milliseconds) || milliseconds == 0))
        return FAIL(&client->error, ERROR_BAD_VALUE,
                    "--seconds takes a time such as 30 or 0.5, not \"%s\"", seconds);
    hunt->goal = client_option(client, "goal") ? client_option(client, "goal") : "score";
    hunt->deadline =
        seconds || !client_option(client, "boards") ? milliseconds * MILLISECOND : INT64_MAX;
    return options_number(&client->options, "boards", 1, &hunt->board_limit, &client->error) &&
           options_number(&client->options, "target", 0, &hunt->target, &client->error) &&
           options_number(&client->options, "top", 1, &hunt->top, &client->error);
}

/* Asks how many workers there are, and with one board how long a run is. */
static bool plan(struct hunt *hunt, struct client *client)
{
    struct reply reply;
    buffer_add_text(&client->link.requests, "version");
    if (!client_call(client, &reply))
        return false;
    size_t workers = size_max(size_min(wire_number(reply.fields, "workers"), 1024), 1);
    buffer_printf(&client->link.requests, "optimize%s boards=1",
                  buffer_string(&hunt->dealing.keys));
    if (!client_call(client, &reply))
        return false;
    /* A run must have time to cool. */
    hunt->run_length =
        size_max(size_min(wire_number(reply.fields, "run"), hunt->board_limit / 2), 1);
    hunt->chains = allocate(workers, sizeof *hunt->chains);
    hunt->chain_count = workers;
    hunt->started = clock_now();
    hunt->deadline += hunt->started;
    return true;
}

static bool search(struct hunt *hunt, struct client *client)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    stop_flag = &client->link.is_stopped;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    for (size_t i = 0; i < hunt->chain_count; i++) {
        hunt->chains[i].size = 16;
        extend(hunt, i);
    }
    client_drain(client);

    /* What was found is worth having, whatever ended the search. */
    bool ok = !client->error.code;
    for (size_t i = 0; i < hunt->best_count; i++)
        ok = dealing_print(&hunt->dealing, span_of(hunt->best[i].line)) && ok;
    if (client->output.format == FORMAT_TEXT)
        buffer_printf(&client->output.text, "\nTried %" PRIu64 " boards in %.1f s.\n", hunt->boards,
                      (double)(clock_now() - hunt->started) / 1e9);
    return ok && (hunt->target == UINT64_MAX || has_reached_target(hunt) ||
                  FAIL(&client->error, ERROR_UNMET,
                       "target: no board reached %" PRIu64 " in %" PRIu64 " tries", hunt->target,
                       hunt->boards));
}

bool run_optimize(struct client *client)
{
    struct hunt hunt = {.board_limit = INT64_MAX, .target = UINT64_MAX, .top = 10};
    bool ok = read_options(&hunt, client) && dealing_start(&hunt.dealing, client) &&
              plan(&hunt, client) && search(&hunt, client);
    for (size_t i = 0; i < hunt.chain_count; i++)
        buffer_free(&hunt.chains[i].state);
    for (size_t i = 0; i < hunt.best_count; i++)
        free(hunt.best[i].line);
    free(hunt.chains);
    free(hunt.best);
    dealing_free(&hunt.dealing);
    return ok;
}

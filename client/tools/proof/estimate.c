/* The plan's classes are in random order, so its first ones are a sample. Of a class that comes
 * back in pieces, one piece at random stands for all, as in Knuth's estimate of a search tree. */
#include "client/tools/proof/estimate.h"

#include <stdlib.h>

/* A few classes hold much of the work, and a smaller sample than this tends to miss them. */
enum { SAMPLES_TRUSTED = 30, SAMPLES_MIN = 2, SLICE_MILLISECONDS_MAX = 10000 };

struct estimate {
    struct plan *plan;
    uint64_t slice; /* of each request, in milliseconds */
    size_t started, count;
    double sum, sum_of_squares; /* of the samples, in seconds */
    bool is_whole;              /* each of those was searched whole */
    unsigned short random[3];
    struct probe {
        double seconds, weight;
        uint64_t sent_at; /* or 0 if it has no request open */
    } * probes;           /* for each worker */
};

/* Loading libm for this would slow the start of every command. */
static double square_root(double number)
{
    double root = number;
    for (size_t i = 0; i < 100 && root > 0; i++)
        root = (root + number / root) / 2;
    return root;
}

static double expected_seconds(const struct estimate *estimate)
{
    return estimate->count
               ? estimate->sum / (double)estimate->count * (double)estimate->plan->class_count
               : 0;
}

/* Two standard errors. */
static double margin_seconds(const struct estimate *estimate)
{
    const double count = (double)estimate->count;
    const double all = (double)estimate->plan->class_count;
    const double spread = estimate->sum_of_squares - estimate->sum * estimate->sum / count;
    if (estimate->count < 2 || spread <= 0)
        return 0;
    const double unseen = estimate->is_whole ? 1 - count / all : 1;
    return 2 * all * square_root(spread / (count - 1) / count * unseen);
}

static void add_time(struct estimate *estimate, double seconds)
{
    estimate->sum += seconds;
    estimate->sum_of_squares += seconds * seconds;
}

static void on_reply(const struct ticket *ticket, const struct reply *reply);

static void request(struct estimate *estimate, size_t number, struct span class)
{
    struct link *link = &estimate->plan->maker.client->link;
    plan_start_request(estimate->plan, estimate->slice);
    estimate->probes[number].sent_at = clock_now();
    wire_add_key_number(&link->requests, KEY_CLASS_COUNT, 1);
    buffer_printf(&link->requests, " %.*s", WHOLE(class));
    link_queue(link, (struct ticket){.handle = on_reply, .context = estimate, .number = number});
}

static void start_sample(struct estimate *estimate, size_t number)
{
    estimate->probes[number].sent_at = 0;
    if (estimate->started == estimate->plan->class_count)
        return;
    estimate->probes[number] = (struct probe){.weight = 1};
    request(estimate, number, estimate->plan->classes[estimate->started++]);
}

/* Takes the piece that holds a random one of the boards that are left. */
static struct span choose_piece(struct estimate *estimate, struct span lines, struct probe *probe)
{
    struct span chosen = {0};
    double all = 0;
    for (struct reply_line piece; reply_next_tagged(&lines, "rest", &piece);) {
        const double boards = plan_count_boards(estimate->plan, piece.name);
        all += boards;
        chosen = erand48(estimate->random) * all <= boards ? piece.name : chosen;
    }
    probe->weight *= all / plan_count_boards(estimate->plan, chosen);
    return chosen;
}

static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct estimate *estimate = ticket->context;
    struct client *client = estimate->plan->maker.client;
    struct probe *own = &estimate->probes[ticket->number];
    if (!client_accept(client, reply))
        return;
    own->seconds += own->weight * (double)wire_number(reply->fields, FIELD_MICROSECONDS) / 1e6;
    if (wire_number(reply->fields, FIELD_REST)) {
        estimate->is_whole = false;
        request(estimate, ticket->number, choose_piece(estimate, reply->lines, own));
        return;
    }
    estimate->count++;
    add_time(estimate, own->seconds);
    output_progress(&client->output, "%zu classes sampled; about %s in all", estimate->count,
                    duration_of(expected_seconds(estimate)).text);
    start_sample(estimate, ticket->number);
}

/* The deadline is likeliest to cut a slow class short. Leaving out its time would make the estimate
 * too low, so that counts, though the class does not. */
static void add_unfinished(struct estimate *estimate)
{
    for (const struct probe *probe = estimate->probes;
         probe < estimate->probes + estimate->plan->workers; probe++)
        if (probe->sent_at)
            add_time(estimate, probe->seconds + (double)(clock_now() - probe->sent_at) / 1e9);
}

static bool print_estimate(const struct estimate *estimate, struct client *client)
{
    const double seconds = expected_seconds(estimate);
    const double margin = margin_seconds(estimate);
    const size_t count = estimate->count;
    const size_t all = estimate->plan->class_count;
    if (count < size_min(all, SAMPLES_MIN))
        return FAIL(&client->error, ERROR_TIMEOUT,
                    "sampled too little for an estimate: %zu of %zu classes; give more --seconds",
                    count, all);
    if (client->output.format == FORMAT_TEXT) {
        buffer_printf(&client->output.text,
                      "About %s of processor time, give or take %s.\n"
                      "Sampled %zu of %zu classes.\n",
                      duration_of(seconds).text, duration_of(margin).text, count, all);
    } else {
        char *line = format_string("estimate %.3f margin=%.3f sampled=%zu classes=%zu", seconds,
                                   margin, count, all);
        client_print(client, &(struct reply){.lines = span_of(line)});
        free(line);
    }
    if (count < size_min(all, SAMPLES_TRUSTED))
        output_remark(&client->output,
                      "sampled too little to trust: %zu classes, where %d are wanted; give more "
                      "--seconds",
                      count, SAMPLES_TRUSTED);
    return true;
}

bool estimate_run(struct plan *plan, uint64_t milliseconds)
{
    struct client *client = plan->maker.client;
    struct estimate estimate = {.plan = plan,
                                .slice = size_min(milliseconds / 6 + 1, SLICE_MILLISECONDS_MAX),
                                .is_whole = true,
                                .random = {1, 2, 3},
                                .probes = allocate(plan->workers, sizeof *estimate.probes)};
    client->link.deadline = clock_now() + milliseconds * MILLISECOND;
    if (!plan->wants_best || plan_choose_target(plan)) {
        for (size_t number = 0; number < plan->workers; number++)
            start_sample(&estimate, number);
        link_drain(&client->link);
    }
    add_unfinished(&estimate);
    const bool ok =
        !client->error.code && !client->link.failure.code && print_estimate(&estimate, client);
    free(estimate.probes);
    return ok;
}

/* The plan's classes are in random order, so its first ones are a sample. Of a class that comes
 * back in pieces, one piece at random stands for all, as in Knuth's estimate of a search tree. */
#include "client/proof/estimate.h"

#include "client/output/json.h"

#include <stdlib.h>

#define SLICE_MILLISECONDS 10000

enum { SAMPLES_MIN = 10 };

struct estimate {
    struct plan *plan;
    uint64_t deadline;
    size_t started, count;
    double sum, sum_of_squares; /* of the samples, in seconds */
    bool is_whole;              /* each of those was searched whole */
    unsigned short random[3];
    struct probe {
        double seconds, weight;
    } * probes; /* for each worker */
};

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

static void on_reply(const struct ticket *ticket, const struct reply *reply);

static void request(struct estimate *estimate, size_t number, struct span class)
{
    struct link *link = &estimate->plan->dealing.client->link;
    plan_start_request(estimate->plan, SLICE_MILLISECONDS);
    wire_add_key_number(&link->requests, KEY_CLASS_COUNT, 1);
    buffer_printf(&link->requests, " %.*s", WHOLE(class));
    link_queue(link, (struct ticket){.handle = on_reply, .context = estimate, .number = number});
}

static void start_sample(struct estimate *estimate, size_t number)
{
    if (estimate->started == estimate->plan->class_count ||
        (estimate->started >= SAMPLES_MIN && clock_now() >= estimate->deadline))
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
    struct client *client = estimate->plan->dealing.client;
    struct probe *own = &estimate->probes[ticket->number];
    if (reply->error) {
        client->error = *reply->error;
        client->link.is_stopped = true;
        return;
    }
    own->seconds += own->weight * (double)wire_number(reply->fields, FIELD_MICROSECONDS) / 1e6;
    if (wire_number(reply->fields, FIELD_REST)) {
        estimate->is_whole = false;
        request(estimate, ticket->number, choose_piece(estimate, reply->lines, own));
        return;
    }
    estimate->count++;
    estimate->sum += own->seconds;
    estimate->sum_of_squares += own->seconds * own->seconds;
    output_progress(&client->output, "%zu classes sampled; about %s in all", estimate->count,
                    duration_of(expected_seconds(estimate)).text);
    start_sample(estimate, ticket->number);
}

static void print_estimate(const struct estimate *estimate, struct output *output)
{
    const double seconds = expected_seconds(estimate);
    const double margin = margin_seconds(estimate);
    const size_t all = estimate->plan->class_count;
    if (output->format == FORMAT_TSV)
        buffer_printf(&output->text, "%.3f\t%.3f\t%zu\t%zu\n", seconds, margin, estimate->count,
                      all);
    else if (output->format == FORMAT_JSON)
        to_json_print(&output->text,
                      json_pack("{sfsfsIsI}", "seconds", seconds, "margin", margin, "sampled",
                                (json_int_t)estimate->count, "classes", (json_int_t)all),
                      (struct span){0}, NULL);
    else
        buffer_printf(&output->text,
                      "About %s of processor time, give or take %s.\n"
                      "Sampled %zu of %zu classes.\n",
                      duration_of(seconds).text, duration_of(margin).text, estimate->count, all);
}

bool estimate_run(struct plan *plan, uint64_t milliseconds)
{
    struct client *client = plan->dealing.client;
    struct estimate estimate = {.plan = plan,
                                .deadline = clock_now() + milliseconds * MILLISECOND,
                                .is_whole = true,
                                .random = {1, 2, 3},
                                .probes = allocate(plan->workers, sizeof *estimate.probes)};
    for (size_t number = 0; number < plan->workers; number++)
        start_sample(&estimate, number);
    const bool ok = link_drain(&client->link);
    if (ok)
        print_estimate(&estimate, &client->output);
    free(estimate.probes);
    return ok;
}

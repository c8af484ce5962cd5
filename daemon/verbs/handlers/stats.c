/* stats: counters, latencies and limits. */
#include "daemon/verbs/handler.h"

#include <inttypes.h>

enum { USERS_SHOWN = 10 }; /* for each figure */

static void add_stat(struct buffer *out, const char *name, uint64_t value)
{
    buffer_printf(out, "stat %s value=%" PRIu64 "\n", name, value);
}

static void add_request_stats(struct buffer *out, const struct counters *total)
{
    static const uint64_t quantiles[] = {500, 900, 990, 999};
    for (size_t i = 0; i <= NUMBER_OF_VERBS; i++)
        buffer_printf(out, "stat requests_total value=%" PRIu64 " verb=%s\n",
                      (uint64_t)total->requests[i], verb_table[i].name.data);
    for (int code = ERROR_NONE + 1; code < ERROR_UNREACHABLE; code++)
        if (code != ERROR_BAD_FILE)
            buffer_printf(out, "stat errors_total value=%" PRIu64 " code=%s\n",
                          (uint64_t)total->errors[code], error_token((enum error_code)code));
    for (size_t i = 0; i < COUNT_OF(quantiles); i++)
        buffer_printf(out, "stat latency_seconds value=%.9f quantile=%g\n",
                      (double)stats_quantile(total, quantiles[i]) / 1e9,
                      (double)quantiles[i] / 1000);
    buffer_printf(out, "stat latency_seconds_sum value=%.6f\n", (double)total->latency_sum / 1e6);
}

static void add_catalog_stats(struct buffer *out, const struct catalog *catalog)
{
    const struct config *config = &catalog->config;
    for (size_t i = 0; i < config->source_count; i++)
        buffer_printf(out, "stat dictionary_words value=%u dict=%s\n",
                      catalog->dictionaries[i]->word_count, config->sources[i].name);
    for (size_t i = 0; i < config->source_count; i++)
        buffer_printf(out, "stat dictionary_bytes value=%zu dict=%s\n",
                      catalog->dictionaries[i]->file.size, config->sources[i].name);
    for (const struct limit_key *key = limit_keys; key < limit_keys + limit_key_count; key++) {
        uint64_t value = limit_value(&config->limits, key);
        buffer_add_text(out, "stat limit value=");
        buffer_add_thousandths(out, key->unit == LIMIT_SECONDS ? value : value * 1000);
        buffer_printf(out, " name=%s\n", key->name);
    }
}

/* Shows the users who have the most of the figure at this offset in an account. Only root and the
 * owner learn who else uses the daemon. */
static void add_largest_users(struct buffer *out, const struct account *asker, const char *name,
                              size_t offset)
{
    struct ranked {
        size_t value;
        uid_t user;
    } top[USERS_SHOWN + 1] = {0};
    for (const struct account *account = asker->budget->accounts; account;
         account = account->next) {
        if (account != asker && !asker->is_privileged)
            continue;
        const size_t value = *(const atomic_size_t *)((const char *)account + offset);
        size_t at = USERS_SHOWN;
        for (; at > 0 && top[at - 1].value < value; at--)
            top[at] = top[at - 1];
        top[at] = (struct ranked){value, account->user};
    }
    for (size_t i = 0; i < USERS_SHOWN && top[i].value; i++)
        buffer_printf(out, "stat %s value=%zu user=%u\n", name, top[i].value, top[i].user);
}

static void add_user_stats(struct buffer *out, const struct account *asker)
{
    static const struct {
        const char *name;
        size_t offset;
    } figures[] = {
        {"user_connections", offsetof(struct account, held[RESOURCE_CONNECTIONS])},
        {"user_buffer_bytes", offsetof(struct account, held[RESOURCE_BUFFERS])},
        {"user_request_bytes", offsetof(struct account, held[RESOURCE_REQUEST_MEMORY])},
        {"user_long_requests", offsetof(struct account, held[RESOURCE_LONG_JOBS])},
        {"user_refused_total", offsetof(struct account, refused)},
        {"user_reclaimed_total", offsetof(struct account, reclaimed)},
    };
    pthread_mutex_lock(&asker->budget->lock);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        add_largest_users(out, asker, figures[i].name, figures[i].offset);
    pthread_mutex_unlock(&asker->budget->lock);
}

static bool answer_stats(struct request *request)
{
    const struct stats *stats = request->context->stats;
    struct budget *budget = request->context->workspace->budget;
    struct buffer *out = request->out;
    struct counters total;
    stats_total(stats, &total);
    uint64_t requests = 0;
    for (size_t i = 0; i < ERROR_CODE_COUNT; i++)
        requests += total.errors[i];

    add_stat(out, "uptime_seconds", (clock_now() - stats->started) / SECOND);
    add_stat(out, "workers", budget->workers);
    add_stat(out, "connections", budget_held(budget, RESOURCE_CONNECTIONS));
    add_stat(out, "connections_accepted_total", stats->accepted);
    add_stat(out, "connections_refused_total", stats->refused);
    add_stat(out, "connections_dropped_total", stats->dropped);
    add_stat(out, "buffer_bytes", budget_held(budget, RESOURCE_BUFFERS));
    add_stat(out, "request_bytes", budget_held(budget, RESOURCE_REQUEST_MEMORY));
    add_stat(out, "scratch_bytes", budget->scratch_bytes);
    add_stat(out, "worker_threads", budget->threads);
    add_user_stats(out, request->context->session->holder.account);
    add_stat(out, "reloads_total", stats->reloads);
    add_stat(out, "reloads_failed_total", stats->failed_reloads);
    add_request_stats(out, &total);
    add_stat(out, "latency_seconds_count", requests);
    add_catalog_stats(out, request->context->catalog);
    buffer_add_text(out, "ok");
    wire_add_number(out, FIELD_REQUESTS, requests);
    wire_add_number(out, FIELD_ERRORS, requests - total.errors[ERROR_NONE]);
    wire_add_number(out, FIELD_CONNECTIONS, budget_held(budget, RESOURCE_CONNECTIONS));
    return request_end(request);
}

const struct handler stats_handler = {answer_stats, .lane = LANE_LOOP, .runs_alone = true};

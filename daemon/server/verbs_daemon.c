/* The verbs that ask about the daemon itself. */
#include "daemon/server/verbs.h"

#include "common/version.h"
#include "daemon/server/selection.h"

#include <inttypes.h>

bool handle_ping(struct request *request)
{
    buffer_add_text(request->out, "ok\n");
    return true;
}

bool handle_version(struct request *request)
{
    const struct stats *stats = request->context->stats;
    buffer_printf(request->out, "ok version=%s protocol=%d workers=%u kernel=%s\n", BOGGLED_VERSION,
                  BOGGLED_PROTOCOL, stats->workers, stats->kernel);
    return true;
}

static void add_verb(struct buffer *out, const struct verb *verb)
{
    buffer_printf(out, "verb %s %s%s-- %s\n", verb->name, verb->arguments,
                  verb->arguments[0] ? " " : "", verb->summary);
}

bool handle_help(struct request *request)
{
    const struct verb *verb = verb_of(request->first);
    if (request->argument_count && !verb)
        return verb_refuse(request->first, request->error);
    if (verb) {
        struct key_cursor cursor = {0};
        add_verb(request->out, verb);
        for (struct span key; (key = verb_next_key(verb, &cursor)).size;)
            buffer_printf(request->out, "key %.*s\n", WHOLE(key));
    }
    for (size_t i = 0; !verb && i < verb_count; i++)
        add_verb(request->out, &verbs[i]);
    return handle_ping(request);
}

bool handle_rules(struct request *request)
{
    const struct config *config = &request->context->catalog->config;
    if (!selection_rules(request,
                         request->first.data ? request->first : request_value(request, "rules")))
        return false;
    for (size_t i = 0; i < rule_key_count; i++) {
        buffer_printf(request->out, "rule %s value=", rule_keys[i].name);
        rules_add_value(request->out, request->rules, &rule_keys[i]);
        buffer_add_byte(request->out, '\n');
    }
    buffer_add_text(request->out, "ok names=");
    for (size_t i = 0; i < config->rule_set_count; i++)
        buffer_printf(request->out, "%s%s", i ? "," : "", config->rule_sets[i].name);
    return request_end(request);
}

/* The server does the work, and passes on a failure, before this is called. */
bool handle_reload(struct request *request)
{
    if (!request->context->session->is_privileged)
        return FAIL(request->error, ERROR_DENIED, "only root and the daemon's owner may reload");
    buffer_printf(request->out, "ok dicts=%zu\n", request->context->catalog->config.source_count);
    return true;
}

static void add_stat(struct buffer *out, const char *name, uint64_t value)
{
    buffer_printf(out, "stat %s value=%" PRIu64 "\n", name, value);
}

static void add_request_stats(struct buffer *out, const struct counters *total)
{
    static const uint64_t quantiles[] = {500, 900, 990, 999};
    for (size_t i = 0; i <= verb_count; i++)
        buffer_printf(out, "stat requests_total value=%" PRIu64 " verb=%s\n",
                      (uint64_t)total->requests[i], i < verb_count ? verbs[i].name : "unknown");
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

bool handle_stats(struct request *request)
{
    struct stats *stats = request->context->stats;
    struct buffer *out = request->out;
    struct counters total;
    stats_total(stats, &total);
    uint64_t requests = 0;
    for (size_t i = 0; i < ERROR_CODE_COUNT; i++)
        requests += total.errors[i];

    add_stat(out, "uptime_seconds", (clock_now() - stats->started) / SECOND);
    add_stat(out, "workers", stats->workers);
    add_stat(out, "connections", stats->connections);
    add_stat(out, "connections_accepted_total", stats->accepted);
    add_stat(out, "connections_refused_total", stats->refused);
    add_stat(out, "connections_dropped_total", stats->dropped);
    add_stat(out, "buffer_bytes", stats->buffer_bytes);
    add_stat(out, "request_bytes", stats->request_memory.used);
    add_stat(out, "reloads_total", stats->reloads);
    add_stat(out, "reloads_failed_total", stats->failed_reloads);
    add_request_stats(out, &total);
    add_stat(out, "latency_seconds_count", requests);
    add_catalog_stats(out, request->context->catalog);
    buffer_printf(out, "ok requests=%" PRIu64 " errors=%" PRIu64 " connections=%zu\n", requests,
                  requests - total.errors[ERROR_NONE], (size_t)stats->connections);
    return true;
}

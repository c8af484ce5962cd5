/* stats: the daemon's counters and limits. */
#include "client/commands/commands.h"

static const char *help_of(struct span name)
{
    static const char *const helps[][2] = {
        {"uptime_seconds", "The time since the daemon started."},
        {"workers", "How many searches run at once."},
        {"worker_threads", "Threads that run requests, or wait to."},
        {"connections", "Open connections."},
        {"connections_accepted_total", "Connections that were accepted."},
        {"connections_refused_total", "Connections that were refused for lack of room."},
        {"connections_dropped_total", "Connections that the daemon closed to make room."},
        {"buffer_bytes", "What counts against the limit total_buffer_bytes."},
        {"request_bytes", "What counts against the limit total_request_bytes."},
        {"scratch_bytes", "Address space that searches keep between requests."},
        {"user_connections", "Open connections of the users who have most."},
        {"user_buffer_bytes", "Buffers of the users who hold most."},
        {"user_request_bytes", "Request memory of the users who hold most."},
        {"user_long_requests", "Long requests, running or waiting, of the users who have most."},
        {"user_refused_total", "Connections and requests of a user that were refused room."},
        {"user_reclaimed_total", "How often a user had to give room to another."},
        {"reloads_total", "Reloads that succeeded."},
        {"reloads_failed_total", "Reloads that failed."},
        {"requests_total", "Requests that were answered."},
        {"errors_total", "Requests that were answered with an error."},
        {"latency_seconds", "The time from reading a request until its reply is ready."},
        {"dictionary_words", "The words in a dictionary."},
        {"dictionary_bytes", "The size of a compiled dictionary."},
        {"limit", "A limit that is in force."},
    };
    for (size_t i = 0; i < COUNT_OF(helps); i++)
        if (span_is(name, helps[i][0]))
            return helps[i][1];
    return "A statistic of a later release.";
}

static void print_prometheus(struct buffer *out, struct span lines)
{
    struct span family = {0};
    for (struct reply_line line; reply_next_tagged(&lines, "stat", &line);) {
        struct span value = reply_label(&line);
        struct span label = span_cut(&value, '=');
        const char *type = span_ends(line.name, "_total") ? "counter" : "gauge";
        if (!span_equal(line.name, family) && !span_ends(line.name, "_sum") &&
            !span_ends(line.name, "_count"))
            buffer_printf(out, "# HELP boggled_%.*s %s\n# TYPE boggled_%.*s %s\n", WHOLE(line.name),
                          help_of(line.name), WHOLE(line.name),
                          span_is(label, "quantile") ? "summary" : type);
        family = line.name;
        buffer_printf(out, "boggled_%.*s", WHOLE(line.name));
        if (label.size)
            buffer_printf(out, "{%.*s=\"%.*s\"}", WHOLE(label), WHOLE(value));
        buffer_printf(out, " %.*s\n", WHOLE(wire_field(line.fields, FIELD_VALUE)));
    }
}

void stats_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct reply_line line;
    if (client_option(client, OPTION_PROMETHEUS)) {
        print_prometheus(&output->text, reply->lines);
        return;
    }
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "stat", &line);) {
        const struct span value = wire_field(line.fields, FIELD_VALUE);
        const struct span label = reply_label(&line);
        if (label.size && span_is(value, "0"))
            continue;
        output_padded(output, line.name, 28);
        output_padded(output, label, 26);
        buffer_printf(&output->text, " %.*s\n", WHOLE(value));
    }
}

bool stats_run(struct client *client)
{
    if (client_option(client, OPTION_PROMETHEUS))
        client->output.format = FORMAT_TEXT;
    return command_ask(client);
}

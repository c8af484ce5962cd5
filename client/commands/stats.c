/* stats: the daemon's counters and limits. */
#include "client/commands/commands.h"

#include "client/output/json.h"

/* A stat's one field besides its value, or nothing. */
static struct span label_of(const struct reply_line *line)
{
    for (struct span fields = line->fields, field; wire_next(&fields, &field);)
        if (!span_starts(field, "value="))
            return field;
    return (struct span){0};
}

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
        struct span value = label_of(&line);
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

static void print_stat(struct output *output, const struct reply_line *line, json_t *array)
{
    struct buffer *out = &output->text;
    struct span value = wire_field(line->fields, FIELD_VALUE);
    struct span label = label_of(line);
    if (output->format == FORMAT_TSV) {
        buffer_printf(out, "%.*s\t%.*s\t%.*s\n", WHOLE(line->name), WHOLE(value), WHOLE(label));
    } else if (output->format == FORMAT_JSON) {
        json_t *stat = to_json_line(&(struct reply_list){.name = "stat"}, line);
        json_object_set_new(stat, "value",
                            json_loadb(value.data, value.size, JSON_DECODE_ANY, NULL));
        json_array_append_new(array, stat);
    } else if (!label.size || !span_is(value, "0")) {
        output_padded(output, line->name, 28);
        output_padded(output, label, 26);
        buffer_printf(out, " %.*s\n", WHOLE(value));
    }
}

static bool run_stats(struct client *client)
{
    struct buffer *out = &client->output.text;

    struct reply reply;
    if (!client_ask(client, VERB_STATS, &reply))
        return false;
    if (client_option(client, OPTION_PROMETHEUS)) {
        print_prometheus(out, reply.lines);
        return true;
    }
    json_t *array = json_array();
    for (struct reply_line line; reply_next_tagged(&reply.lines, "stat", &line);)
        print_stat(&client->output, &line, array);
    json_t *object = to_json_reply(&reply);
    json_object_set_new(object, "stats", array);
    if (client->output.format == FORMAT_JSON)
        to_json_print(out, object, reply.lines, NULL);
    else
        json_decref(object);
    return true;
}

const struct command stats_command = {"stats",
                                      VERB_STATS,
                                      "",
                                      0,
                                      NEEDS_WORDS_IF_ANY,
                                      run_stats,
                                      "show the daemon's counters and limits",
                                      "tsv: name, value, label\n\n"
                                      "  bogglectl stats --prometheus\n"};

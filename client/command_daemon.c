/* dicts, rules, stats, reload and ping: the commands that ask about the daemon. */
#include "client/commands.h"

#include "client/table.h"
#include "common/rules_file.h"
#include "common/wire.h"

static bool ask(struct client *client, const char *request, struct reply *reply)
{
    if (!client_connect(client))
        return false;
    buffer_add_text(&client->link.requests, request);
    return client_call(client, reply);
}

static void print_dictionary(struct buffer *out, const struct reply_line *line, bool is_default)
{
    static const char *const notes[][2] = {{"fold_accents", "accents are folded"},
                                           {"turkish_case", "letter case is Turkish"},
                                           {"first_column", "only the first column was read"}};
    buffer_printf(
        out, "%.*s%s: %ju word%s of %ju different letters, fingerprint %.*s\n", WHOLE(line->name),
        is_default ? " (default)" : "", (uintmax_t)wire_number(line->fields, "words"),
        plural(wire_number(line->fields, "words")), (uintmax_t)wire_number(line->fields, "letters"),
        WHOLE(wire_field(line->fields, "fingerprint")));
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (span_is(wire_field(line->fields, notes[i][0]), "true"))
            buffer_printf(out, "  %s\n", notes[i][1]);
}

bool run_dicts(struct client *client)
{
    struct buffer *out = &client->output.text;
    struct reply reply;
    if (!ask(client, "dicts", &reply))
        return false;
    if (client->output.format == FORMAT_TSV)
        table_add_rows(out, reply.lines, "dict", "words,letters,skipped,fingerprint,first_column");
    if (client->output.format == FORMAT_JSON)
        json_add_reply(out, &reply,
                       (struct json_list[]){
                           {"dict", "dictionaries", "name"}, {"skipped", "skips", "dict"}, {0}});
    for (struct reply_line line;
         client->output.format == FORMAT_TEXT && reply_next_line(&reply.lines, &line);) {
        if (span_is(line.tag, "dict"))
            print_dictionary(out, &line,
                             span_equal(line.name, wire_field(reply.fields, "default")));
        if (span_is(line.tag, "skipped"))
            buffer_printf(out, "  skipped %ju (%.*s), such as %.*s\n",
                          (uintmax_t)wire_number(line.fields, "count"),
                          WHOLE(wire_field(line.fields, "reason")),
                          WHOLE(wire_field(line.fields, "examples")));
    }
    return true;
}

static void print_rules_file(struct buffer *out, const struct reply *reply)
{
    struct reply_line line;
    buffer_add_text(out, "# Rules for boggled. Edit them, and give this file to --rules.\n"
                         "# The daemon's own: ");
    buffer_add_span(out, wire_field(reply->fields, "names"));
    buffer_add_byte(out, '\n');
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "rule", &line);) {
        const struct rule_key *key = rule_key_find(line.name);
        struct span value = wire_field(line.fields, "value");
        const char *quote = span_has(value, ':') || span_has(value, ',') ? "'" : "";
        if (key)
            buffer_printf(out, "\n# %s\n", key->help);
        buffer_printf(out, "%.*s: %s%.*s%s\n", WHOLE(line.name), quote, WHOLE(value), quote);
    }
}

bool run_rules(struct client *client)
{
    struct options *options = &client->options;
    struct buffer *out = &client->output.text;
    struct reply reply;
    if (client->argument_count) /* there is room, since the name was an argument */
        options->uses[options->use_count++] =
            (struct option_use){.name = "rules", .value = client->arguments[0]};
    if (!ask(client, "rules", &reply))
        return false;
    if (!client_option(client, "format") || client->output.format == FORMAT_TEXT) {
        print_rules_file(out, &reply);
    } else if (client->output.format == FORMAT_TSV) {
        table_add_rows(out, reply.lines, "rule", "value");
    } else {
        json_add_reply(out, &reply, (struct json_list[]){{"rule", "rules", "key"}, {0}});
    }
    return true;
}

/* A stat's one field besides its value, or nothing. */
static struct span label_of(const struct reply_line *line)
{
    for (struct span fields = line->fields, field; wire_next(&fields, &field);)
        if (!span_starts(field, "value="))
            return field;
    return (struct span){0};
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
            buffer_printf(out, "# TYPE boggled_%.*s %s\n", WHOLE(line.name),
                          span_is(label, "quantile") ? "summary" : type);
        family = line.name;
        buffer_printf(out, "boggled_%.*s", WHOLE(line.name));
        if (label.size)
            buffer_printf(out, "{%.*s=\"%.*s\"}", WHOLE(label), WHOLE(value));
        buffer_printf(out, " %.*s\n", WHOLE(wire_field(line.fields, "value")));
    }
}

static void print_stat(struct output *output, const struct reply_line *line)
{
    struct buffer *out = &output->text;
    struct span value = wire_field(line->fields, "value");
    struct span label = label_of(line);
    if (output->format == FORMAT_TSV) {
        buffer_printf(out, "%.*s\t%.*s\t%.*s\n", WHOLE(line->name), WHOLE(value), WHOLE(label));
    } else if (output->format == FORMAT_JSON) {
        json_open(out, '{');
        json_add_key(out, "stat");
        json_add_string(out, line->name);
        json_add_fields(out, label);
        buffer_printf(out, ",\"value\":%.*s}", WHOLE(value));
    } else if (!label.size || !span_is(value, "0")) {
        output_padded(output, line->name, 28);
        output_padded(output, label, 26);
        buffer_printf(out, " %.*s\n", WHOLE(value));
    }
}

bool run_stats(struct client *client)
{
    struct buffer *out = &client->output.text;
    bool is_json = client->output.format == FORMAT_JSON;
    struct reply reply;
    if (!ask(client, "stats", &reply))
        return false;
    if (client_option(client, "prometheus")) {
        print_prometheus(out, reply.lines);
        return true;
    }
    if (is_json) {
        json_open(out, '{');
        json_add_fields(out, reply.fields);
        json_add_key(out, "stats");
        json_open(out, '[');
    }
    for (struct reply_line line; reply_next_tagged(&reply.lines, "stat", &line);)
        print_stat(&client->output, &line);
    buffer_add_text(out, is_json ? "]}\n" : "");
    return true;
}

bool run_reload(struct client *client)
{
    struct reply reply;
    if (!ask(client, "reload", &reply))
        return false;
    if (client->output.format == FORMAT_JSON)
        json_add_reply(&client->output.text, &reply, NULL);
    if (client->output.format == FORMAT_TEXT)
        buffer_add_text(&client->output.text, "reloaded\n");
    return true;
}

bool run_ping(struct client *client)
{
    struct reply reply;
    if (!ask(client, "version", &reply))
        return false;
    if (client->output.format == FORMAT_JSON)
        json_add_reply(&client->output.text, &reply, NULL);
    else
        buffer_printf(&client->output.text,
                      client->output.format == FORMAT_TSV ? "ok\t%.*s\n" : "boggled %.*s answers\n",
                      WHOLE(wire_field(reply.fields, "version")));
    return true;
}

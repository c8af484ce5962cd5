/* rules: the rules in force, or named ones, as a file to edit. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/tsv.h"
#include "common/rules/rules.h"

static void print_rules_file(struct buffer *out, const struct reply *reply)
{
    struct reply_line line;
    buffer_add_text(out, "# Rules for boggled. Edit them, and give this file to --rules.\n"
                         "# The daemon's own: ");
    buffer_add_span(out, wire_field(reply->fields, FIELD_NAMES));
    buffer_add_byte(out, '\n');
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "rule", &line);) {
        enum key_id id = rules_find_key(line.name);
        struct span value = wire_field(line.fields, FIELD_VALUE);
        const char *quote = span_has(value, ':') || span_has(value, ',') ? "'" : "";
        if (id != NUMBER_OF_KEYS)
            buffer_printf(out, "\n# %s\n", key_table[id].help);
        buffer_printf(out, "%.*s: %s%.*s%s\n", WHOLE(line.name), quote, WHOLE(value), quote);
    }
}

static bool run_rules(struct client *client)
{
    struct options *options = &client->options;
    struct buffer *out = &client->output.text;
    struct reply reply;
    if (client->argument_count)
        options->uses[options->use_count++] =
            (struct option_use){KEY_RULES, client->arguments[0], NULL};
    if (!client_ask(client, VERB_RULES, &reply))
        return false;
    if (!client_option(client, OPTION_FORMAT) || client->output.format == FORMAT_TEXT) {
        print_rules_file(out, &reply);
    } else if (client->output.format == FORMAT_TSV) {
        tsv_add_rows(out, reply.lines, "rule", COLUMNS(FIELD_VALUE));
    } else {
        to_json_print(out, to_json_reply(&reply), reply.lines,
                      (struct reply_list[]){{"rule", "rules", .name = "key"}, {0}});
    }
    return true;
}

const struct command rules_command = {
    "rules",
    VERB_RULES,
    "[NAME]",
    1,
    NEEDS_NO_WORDS,
    run_rules,
    "print rules as a file to edit",
    "It prints YAML unless --format says tsv (key, value) or json. With no name it prints\n"
    "the rules in force.\n\n"
    "  bogglectl rules ruzzle > mine.yaml\n"
    "  bogglectl solve --rules mine.yaml te/as\n"};

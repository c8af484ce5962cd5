/* rules: the rules in force, or named ones, as a file to edit. */
#include "client/commands/commands.h"

void rules_draw(struct client *client, const struct reply *reply)
{
    struct buffer *out = &client->output.text;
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

bool rules_run(struct client *client)
{
    if (client->argument_count && client_option(client, KEY_RULES))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "give a name or --rules, not both");
    if (client->argument_count)
        options_add(&client->options, KEY_RULES, client->arguments[0]);
    client->argument_count = 0;
    if (!client_option(client, OPTION_FORMAT))
        client->output.format = FORMAT_TEXT;
    return command_ask(client);
}

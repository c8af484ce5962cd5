/* reload and ping: the commands that only want to hear that the daemon did it. */
#include "client/commands/commands.h"

#include "client/output/json.h"

static bool run_reload(struct client *client)
{
    struct reply reply;
    if (!client_ask(client, VERB_RELOAD, &reply))
        return false;
    if (client->output.format == FORMAT_JSON)
        to_json_print(&client->output.text, to_json_reply(&reply), reply.lines, NULL);
    if (client->output.format == FORMAT_TEXT)
        buffer_add_text(&client->output.text, "reloaded\n");
    struct span keys = wire_field(reply.fields, FIELD_RESTART);
    if (keys.size)
        output_remark(&client->output, "changes to %.*s wait for a restart", WHOLE(keys));
    return true;
}

static bool run_ping(struct client *client)
{
    struct reply reply;
    if (!client_ask(client, VERB_VERSION, &reply))
        return false;
    if (client->output.format == FORMAT_JSON)
        to_json_print(&client->output.text, to_json_reply(&reply), reply.lines, NULL);
    else
        buffer_printf(&client->output.text,
                      client->output.format == FORMAT_TSV ? "ok\t%.*s\n" : "boggled %.*s answers\n",
                      WHOLE(wire_field(reply.fields, FIELD_VERSION)));
    return true;
}

const struct command reload_command = {"reload",
                                       VERB_RELOAD,
                                       "",
                                       0,
                                       NEEDS_WORDS_IF_ANY,
                                       run_reload,
                                       "make the daemon read its files again, and wait for that",
                                       "If a file is bad, it says why and nothing changes.\n\n"
                                       "  bogglectl reload\n"};

const struct command ping_command = {
    "ping",
    VERB_PING,
    "",
    0,
    NEEDS_WORDS_IF_ANY,
    run_ping,
    "check that the daemon answers",
    "tsv: ok, version. Give --no-spawn, so that a private daemon does not answer for it.\n\n"
    "  bogglectl ping\n"};

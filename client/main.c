/* bogglectl: reads what people type, asks a daemon, and formats its replies. It never searches. */
#include "client/commands.h"
#include "common/version.h"

#include <fcntl.h>
#include <unistd.h>

static bool run(struct client *client)
{
    const struct options *options = &client->options;
    char **operands = options->operands;
    bool is_help_command = operands[0] && strcmp(operands[0], "help") == 0;
    const char *name = operands[is_help_command];
    if (client_option(client, "version")) {
        buffer_add_text(&client->output.text, "bogglectl " BOGGLED_VERSION "\n");
        return true;
    }
    const struct command *command = name ? command_find(name, &client->error) : NULL;
    if (name && !command)
        return false;
    if (is_help_command || client_option(client, "help")) {
        command_help(command, &client->output.text);
        return true;
    }
    if (!command)
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "give a command, as in: bogglectl solve pers/latg/sine/ters; see --help");
    client->arguments = operands + 1;
    client->argument_count = options->operand_count - 1;
    client->needs = command->needs;
    if (client->argument_count > command->most)
        return FAIL(&client->error, ERROR_BAD_REQUEST, "usage: bogglectl %s [OPTION]... %s",
                    command->name, command->arguments);
    return options_check(options, command->name, &client->error) && command->run(client);
}

int main(int argc, char **argv)
{
    /* The socket must not take the place of a standard stream that the caller closed. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return STATUS_BAD_INPUT;
    signal(SIGPIPE, SIG_DFL); /* so that `| head` ends it quietly */
    signal(SIGCHLD, SIG_DFL);

    struct client client = {0};
    bool ok = options_parse(&client.options, argc, argv, &client.error) &&
              output_init(&client.output, client_option(&client, "format"), &client.error) &&
              run(&client);
    if (client.link.failure.code)
        client.error = client.link.failure;
    if (!ok && client.error.message[0])
        output_error(&client.output, &client.error);
    else if (!ok)
        output_raise(&client.output, error_status(client.error.code));
    enum exit_status status = output_finish(&client.output);
    link_close(&client.link);
    options_free(&client.options);
    return (int)status;
}

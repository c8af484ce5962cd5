#include "client/commands/dispatch.h"

#include "client/commands/commands.h"
#include "client/link/locate.h"
#include "client/setup/entries.h"
#include "client/setup/output_files.h"
#include "common/base/version.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Returns only if there is no such program. */
static bool hand_over(struct client *client, char **argv)
{
    char program[64];
    snprintf(program, sizeof program, "bogglectl-%s", client->command->name);
    locate_exec(program, argv);
    return FAIL(&client->error, ERROR_BAD_FILE, "cannot run %s, from beside itself or from PATH",
                program);
}

static bool run(struct client *client, char **argv, bool (*own_run)(struct client *client))
{
    struct options *options = &client->options;
    uint64_t format = 0;
    if (!options_number(options, OPTION_FORMAT, &format, &client->error))
        return false;
    if (client_option(client, OPTION_FORMAT))
        client->output.format = (enum format)format;
    char **operands = options->operands;
    bool is_help_command = operands[0] && strcmp(operands[0], "help") == 0;
    const char *name = operands[is_help_command];
    if (client_option(client, OPTION_VERSION)) {
        buffer_add_text(&client->output.text, "bogglectl " BOGGLED_VERSION "\n");
        return true;
    }
    if (is_help_command || client_option(client, OPTION_HELP))
        return help_add(&client->output.text, name, is_help_command, &client->error);
    if (!name)
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "give a command, as in: bogglectl solve pers/latg/sine/ters; see --help");
    const struct command *command = command_find(name, &client->error);
    if (!command)
        return false;
    client->arguments = operands + 1;
    client->argument_count = options->operand_count - 1;
    client->command = command;
    if (!command->run && !own_run)
        return hand_over(client, argv);
    if (client->argument_count > command->most)
        return client_refuse_usage(client);
    if (!output_files_check(client) || !client_read_dice(client) ||
        !options_bind(options, command->name, command_sets(command), &client->error))
        return false;
    /* `| head` ends a command quietly, unless it has a file to write as well. */
    signal(SIGPIPE, client->output.has_file_too ? SIG_IGN : SIG_DFL);
    return command->run ? command->run(client) : own_run(client);
}

static bool flush_output(void *output)
{
    return output_flush(output);
}

int dispatch(int argc, char **argv, bool (*own_run)(struct client *client))
{
    /* The socket must not take the place of a standard stream that the caller closed. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return STATUS_BAD_INPUT;
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);

    struct client client = {.link = {.before_wait = flush_output, .context = &client.output}};
    output_init(&client.output);
    bool ok =
        options_parse(&client.options, argc, argv, &client.error) && run(&client, argv, own_run);
    if (client.link.failure.code) { /* whatever the command made of that */
        client.error = client.link.failure;
        ok = false;
    }
    if (!ok && client.error.message[0])
        output_error(&client.output, &client.error);
    else if (!ok)
        output_raise(&client.output, error_status(client.error.code));
    enum exit_status status = output_finish(&client.output);
    link_close(&client.link);
    entries_free(&client);
    options_free(&client.options);
    return (int)status;
}

#include "client/commands/commands.h"

#include "common/protocol/flags.h"

#define LIST_COMMAND(name) &name##_command,
const struct command *const commands[] = {EACH_COMMAND(LIST_COMMAND) NULL};

const struct command *command_find(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = span_of(name)};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp(name, (*command)->name) == 0)
            return *command;
        suggestion_offer(&suggestion, (*command)->name);
    }
    error_format(error, ERROR_BAD_REQUEST, "unknown command \"%s\"%s", name,
                 suggestion.text[0] ? suggestion.text : "; see bogglectl --help");
    return NULL;
}

/* Lists the options from `first` to before `end` that are for any command and for `verb_set`. */
static void add_options(struct buffer *out, unsigned first, unsigned end, uint64_t verb_set)
{
    for (unsigned id = first; id < end; id++)
        if (option_suits(id, VERB_UNKNOWN) && option_row(id)->verbs & verb_set)
            flag_add_help(out, option_row(id));
}

static void add_program_help(struct buffer *out)
{
    buffer_add_text(out, "usage: bogglectl [OPTION]... COMMAND [ARGUMENT]...\n\n"
                         "Solves word-grid boards through boggled, or a private one if none is "
                         "running.\n\nCommands:\n");
    for (const struct command *const *command = commands; *command; command++)
        buffer_printf(out, "  %-10s%s\n", (*command)->name, (*command)->summary);
    buffer_add_text(out, "\nOptions for any command:\n");
    add_options(out, NUMBER_OF_KEYS, NUMBER_OF_OPTIONS, ANY_COMMAND);
    add_options(out, 0, FIRST_RULE, WITH_GAME);
    buffer_add_text(out, "\nHow the lists of --words are read:\n");
    add_options(out, 0, FIRST_RULE, LIST_OPTIONS);
    buffer_add_text(out, "\nRules, over those of --rules:\n");
    add_options(out, FIRST_RULE, NUMBER_OF_KEYS, WITH_RULES);
    buffer_add_text(
        out, "\nA board is rows separated by / or on lines. Tiles: a (qu) (a|e) (re-) (-ing) ? "
             ". (e:dl) (e:7)\n"
             "Exit status: 0 success, 1 a negative answer, 2 bad usage or input, 3 daemon "
             "unreachable\nor busy, 4 a limit was hit.\n\n"
             "  bogglectl solve pers/latg/sine/ters\n"
             "  bogglectl COMMAND --help\n");
}

void command_help(const struct command *command, struct buffer *out)
{
    if (!command) {
        add_program_help(out);
        return;
    }
    buffer_printf(out, "usage: bogglectl %s [OPTION]... %s\n\n%c%s.\n\n", command->name,
                  command->arguments, command->summary[0] - 'a' + 'A', command->summary + 1);
    size_t start = out->size;
    for (unsigned id = 0; id < NUMBER_OF_OPTIONS; id++)
        if (option_suits(id, command->verb) && !option_suits(id, VERB_UNKNOWN))
            flag_add_help(out, option_row(id));
    buffer_printf(out, "%s%s\nbogglectl --help lists the options for any command.\n",
                  out->size > start ? "\n" : "", command->details);
}

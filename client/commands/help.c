/* --help, and the help command. Whatever lists options or commands comes from their tables. */
#include "client/commands/commands.h"

#include "common/protocol/flags.h"
#include "common/rules/dice.h"
#include "common/rules/presets.h"

/* It fits a screen of 80 by 24, with the prompt after it. */
static const char overview[] =
    "usage: bogglectl COMMAND [ARGUMENT]... [OPTION]...\n"
    "\n"
    "  play                  play a round, against the clock or the computer\n"
    "  solve BOARD           list every word on a board\n"
    "  best BOARD            find the move that scores most\n"
    "  find BOARD WORD...    say whether words are on a board\n"
    "  check BOARD FILE...   referee players' words, one file for each\n"
    "  roll                  deal a board\n"
    "  fit WORD...           make a board that holds these words\n"
    "\n"
    "  --rules NAME          a game's rules, such as big, wordhunt or squaredle\n"
    "  --words FILE          your own word list, in place of the English one\n"
    "  --sheet FILE.html     with solve, roll or fit: puzzles and answers to print\n"
    "  --format FORMAT       text (on a terminal), tsv (in a pipe) or json\n"
    "\n"
    "  bogglectl solve pers/latg/sine/ters\n"
    "  bogglectl roll --dice new4 --count 5 --sheet puzzles.html\n"
    "  bogglectl fit happy birthday maria\n"
    "\n"
    "More: bogglectl help commands, help rules, help lists, or COMMAND --help\n";

/* Lists the options that have any of `sets`, and none of `but`. */
static void add_options(struct buffer *out, const char *heading, uint64_t sets, uint64_t but)
{
    buffer_add_text(out, heading);
    for (unsigned id = 0; id < NUMBER_OF_OPTIONS; id++) {
        const struct key *row = option_row(id);
        if (option_suits(id, sets) && row->verbs & sets && !(row->verbs & but))
            flag_add_help(out, row);
    }
}

static void add_commands_topic(struct buffer *out)
{
    for (const struct command *command = commands; command->name; command++)
        buffer_printf(out, "  %-10s%s\n", command->name, command->summary);
    buffer_add_text(out, "\nFour commands ask about a word:\n"
                         "  lookup    Is it in the dictionary? No board is needed.\n"
                         "  find      Is it on this board, whatever the dictionary says?\n"
                         "  paths     In which ways is it on this board?\n"
                         "  trace     Does this one path spell a word that scores?\n");
    add_options(out, "\nOptions for any command:\n", ANY_COMMAND, 0);
    buffer_add_text(out, "\nA board is rows, separated by / or on lines.\n"
                         "Tiles: a (qu) (a|e) (re-) (-ing) ? . (e:dl) (e:7)\n"
                         "Exit status: 0 success, 1 a negative answer, 2 bad usage or input,\n"
                         "3 the daemon is unreachable or busy, 4 a limit was hit.\n");
}

static void add_rules_topic(struct buffer *out)
{
    struct output page = {.text = *out, .width = 80};
    size_t column = 0;
    buffer_add_text(&page.text, "Presets, for --rules:\n");
    for (size_t i = 0; i < preset_count; i++)
        output_flow(&page, span_of(presets[i].name), 2, &column);
    buffer_add_text(&page.text, "\nSets of dice, for --dice:\n");
    column = 0;
    for (size_t i = 0; i < dice_set_count; i++)
        output_flow(&page, span_of(dice_sets[i].name), 2, &column);
    *out = page.text;
    add_options(out, "\n\nEach option after the first changes one of its rules:\n", WITH_RULES, 0);
    buffer_add_text(out, "\nbogglectl rules NAME prints a preset as a file to edit.\n");
}

static void add_lists_topic(struct buffer *out)
{
    add_options(out, "Your own word lists, and how they are read:\n", LIST_OPTIONS, 0);
    add_options(out, "\nChanges to any dictionary, for one command:\n", WITH_DICTIONARY,
                ANY_COMMAND);
    buffer_add_text(out, "\nA word of --ban does not count, but its tiles may still be there.\n"
                         "A word of --avoid, for roll and fit, is kept off the board altogether.\n"
                         "--clean avoids English slurs and crude words.\n");
}

static void add_command(struct buffer *out, const struct command *command)
{
    const uint64_t shared = WITH_GAME | LIST_OPTIONS | ANY_COMMAND;
    buffer_printf(out, "usage: bogglectl %s [OPTION]... %s\n\n%c%s.\n\n", command->name,
                  command->arguments, command->summary[0] - 'a' + 'A', command->summary + 1);
    const size_t start = out->size;
    add_options(out, "", command_sets(command) & ~shared, shared);
    buffer_printf(out, "%s%s\nMore options: bogglectl help commands, help rules and help lists\n",
                  out->size > start ? "\n" : "", command->details);
}

bool help_add(struct buffer *out, const char *name, bool prefers_topic, struct error *error)
{
    static const struct {
        const char *name;
        void (*add)(struct buffer *out);
    } topics[] = {
        {"commands", add_commands_topic}, {"rules", add_rules_topic}, {"lists", add_lists_topic}};
    if (!name) {
        buffer_add_text(out, overview);
        return true;
    }
    for (size_t i = 0; prefers_topic && i < COUNT_OF(topics); i++) {
        if (strcmp(name, topics[i].name) == 0) {
            topics[i].add(out);
            return true;
        }
    }
    const struct command *command = command_find(name, error);
    if (command)
        add_command(out, command);
    return command;
}

#include "client/commands.h"

#include "common/rules.h"

#define MANY SIZE_MAX

const struct command commands[] = {
    {"solve", "[BOARD]", MANY, NEEDS_WORDS, run_solve, "list every word on a board",
     "tsv: word, score, path; a blank line between boards\n\n"
     "  bogglectl solve pers/latg/sine/ters\n"
     "  bogglectl solve pers latg sine ters --top 10\n"
     "  bogglectl solve pers/latg/sine/ters --show plaster --svg plaster.svg\n"
     "  bogglectl solve --rules ruzzle '(t:tl)e/(a:dw)s'\n"},
    {"score", "[BOARD]", MANY, NEEDS_WORDS, run_score,
     "give a board's score, number of words and longest word",
     "tsv: score, words, longest; a failed board prints !CODE\n\n"
     "  bogglectl score pers/latg/sine/ters\n"
     "  bogglectl roll --count 100 --seed 1 | cut -f1 | bogglectl score --batch\n"},
    {"summary", "[BOARD]", MANY, NEEDS_WORDS, run_summary,
     "count a board's words by length, first letter and tile",
     "tsv: length, initial or tile; which one; words; score, or the tile's face\n\n"
     "  bogglectl summary catx/ --svg heat.svg\n"},
    {"find", "BOARD WORD...", MANY, NEEDS_WORDS_IF_ANY, run_find,
     "say whether words, listed or not, are on a board",
     "tsv: word, yes or no, path; exits with 1 if any is not there\n\n"
     "  bogglectl find pers/latg/sine/ters plaster silent\n"
     "  bogglectl find no/ noon --reuse repeat\n"},
    {"paths", "BOARD WORD", 2, NEEDS_WORDS_IF_ANY, run_paths, "list every path of one word",
     "tsv: word, score, path; exits with 1 if there is none\n\n"
     "  bogglectl paths ebe/efe bee\n"},
    {"lookup", "[WORD]...", MANY, NEEDS_WORDS, run_lookup,
     "say whether words are in the dictionary, or list a prefix",
     "tsv: word, yes or no, other spellings; exits with 1 if any is not there\n\n"
     "  bogglectl lookup cat dog\n"
     "  bogglectl lookup --prefix quad --top 5\n"},
    {"check", "BOARD FILE...", MANY, NEEDS_WORDS, run_check,
     "referee players' words, one file for each",
     "tsv: player, word, verdict, score. A verdict is ok, duplicate, too-short, too-long,\n"
     "not-a-word, banned, not-on-board or shared. text and json add totals and the winner.\n\n"
     "  echo plaster sine > ann; echo sine rest > bo\n"
     "  bogglectl check pers/latg/sine/ters ann bo\n"},
    {"roll", "", 0, NEEDS_WORDS, run_roll, "deal boards, from dice or the dictionary's letters",
     "tsv: board, score, words; exits with 1 if the constraints cannot be met.\n"
     "--dice takes classic4, new4, big5, master5 or superbig6.\n\n"
     "  bogglectl roll --dice new4\n"
     "  bogglectl roll --size 5x5 --seed \"$(date +%F)\" --min-words 200 --no-dead-tiles\n"
     "  bogglectl roll --dice classic4 --contains birthday --count 3\n"},
    {"optimize", "", 0, NEEDS_WORDS, run_optimize, "search for the best boards",
     "tsv: board, score, words; the best first. Ctrl-C prints the best so far.\n"
     "Exits with 1 if --target is not reached. --dice keeps to real dice.\n\n"
     "  bogglectl optimize --size 3x3 --seconds 1\n"
     "  bogglectl optimize --goal words --fixed 'cat*/****/****' --boards 20000 --seed 1\n"},
    {"judge", "boj9202|algospot", 1, NEEDS_NO_WORDS, run_judge,
     "answer an online judge's problem, in its own format",
     "It reads the judge's input on standard input.\n\n"
     "  printf '1\\nABC\\n\\n1\\nABCX\\nXXXX\\nXXXX\\nXXXX\\n' | bogglectl judge boj9202\n"},
    {"dicts", "", 0, NEEDS_WORDS, run_dicts, "list the dictionaries, and what their lists lost",
     "tsv: name, words, letters, skipped, fingerprint, whether only a first column was read\n\n"
     "  bogglectl dicts\n"},
    {"rules", "[NAME]", 1, NEEDS_NO_WORDS, run_rules, "print rules as a file to edit",
     "It prints YAML unless --format says tsv (key, value) or json. With no name it prints\n"
     "the rules in force.\n\n"
     "  bogglectl rules ruzzle > mine.yaml\n"
     "  bogglectl solve --rules mine.yaml te/as\n"},
    {"stats", "", 0, NEEDS_WORDS_IF_ANY, run_stats, "show the daemon's counters and limits",
     "tsv: name, value, label\n\n"
     "  bogglectl stats --prometheus\n"},
    {"reload", "", 0, NEEDS_WORDS_IF_ANY, run_reload,
     "make the daemon read its files again, and wait for that",
     "If a file is bad, it says why and nothing changes.\n\n"
     "  bogglectl reload\n"},
    {"ping", "", 0, NEEDS_WORDS_IF_ANY, run_ping, "check that the daemon answers",
     "tsv: ok, version. Give --no-spawn, so that a private daemon does not answer for it.\n\n"
     "  bogglectl ping\n"},
};
const size_t command_count = COUNT_OF(commands);

const struct command *command_find(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = span_of(name)};
    for (size_t i = 0; i < command_count; i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    for (size_t i = 0; i < command_count; i++)
        suggestion_offer(&suggestion, commands[i].name);
    error_format(error, ERROR_BAD_REQUEST, "unknown command \"%s\"%s", name,
                 suggestion.text[0] ? suggestion.text : "; see bogglectl --help");
    return NULL;
}

static void add_option(struct buffer *out, const char *name, const char *argument, const char *help)
{
    size_t start = out->size;
    buffer_add_text(out, "  --");
    options_add_name(out, name, '_', '-');
    buffer_printf(out, " %s", argument ? argument : "");
    buffer_printf(out, "%*s%s\n", 25 - (int)(out->size - start), "", help);
}

static void add_program_help(struct buffer *out)
{
    buffer_add_text(out, "usage: bogglectl [OPTION]... COMMAND [ARGUMENT]...\n\n"
                         "Solves word-grid boards through boggled, or a private one if none is "
                         "running.\n\nCommands:\n");
    for (size_t i = 0; i < command_count; i++)
        buffer_printf(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
    buffer_add_text(out, "\nOptions for any command:\n");
    for (const struct option_kind *kind = option_kinds; !kind->commands; kind++)
        add_option(out, kind->name, kind->argument, kind->help);
    buffer_add_text(out, "\nRules, over those of --rules:\n");
    for (size_t i = 0; i < rule_key_count; i++)
        add_option(out, rule_keys[i].name, rule_keys[i].type == RULE_BOOLEAN ? NULL : "VALUE",
                   rule_keys[i].help);
    buffer_add_text(out,
                    "\nA board is rows parted by / or on lines. Tiles: a (qu) (a|e) (re-) (-ing) ? "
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
    for (const struct option_kind *kind = option_kinds; kind < option_kinds + option_kind_count;
         kind++)
        if (kind->commands && option_suits(kind, command->name))
            add_option(out, kind->name, kind->argument, kind->help);
    buffer_printf(out, "%s%s\nbogglectl --help lists the options for any command.\n",
                  out->size > start ? "\n" : "", command->details);
}

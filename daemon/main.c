/* boggled: reads the command line, and serves, checks or compiles. */
#include "common/base/file.h"
#include "common/base/version.h"
#include "common/base/whole_file.h"
#include "common/protocol/flags.h"
#include "daemon/runtime/heap.h"
#include "daemon/runtime/log.h"
#include "daemon/server/server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] =
    "usage: boggled [OPTION]...\n"
    "       boggled compile WORDS... -o FILE [--ban FILE]... [--tier FILE]... [LIST OPTION]...\n"
    "\n"
    "Serves word-grid searches on a Unix socket. It stays in the foreground.\n"
    "\n"
    "  --config FILE      the configuration; flags override it\n"
    "  --socket PATH      where to listen\n"
    "  --dict NAME=FILE   a word list or compiled dictionary; the first is the default,\n"
    "                     and the files of one name are united; builtin:en is English\n"
    "  --tier FILE[:N]    with --dict: the list of the next tier, or its first N entries\n"
    "  --no-dict          need no dictionary; clients can upload their own\n"
    "  --default-dict     serve only the English dictionary, and read no configuration\n"
    "  --workers N        how many searches run at once (default: one for each processor)\n"
    "  --cache-dir DIR    where compiled dictionaries are kept\n"
    "  --kernel NAME      auto (the fastest), avx512, avx2 or portable\n"
    "  --check            validate the configuration and dictionaries, and exit\n"
    "  --serve-fd N       serve one connected socket quietly, and exit when it closes\n"
    "  --help, --version\n"
    "\n"
    "List options, for --dict and compile:\n";

static const char examples[] =
    "\n"
    "Examples:\n"
    "  boggled --socket /tmp/boggled.sock --dict en=builtin:en --dict en=slang.txt\n"
    "  boggled compile /usr/share/dict/french --fold-accents -o fr.trie\n";

struct command_line {
    struct flags flags;
    const char *output;
    const char **bans, **operands; /* each ends in NULL */
    size_t ban_count, operand_count;
    const char *list_options[NUMBER_OF_KEYS]; /* by key; NULL if not given */
    int serve_fd;
    bool is_check, wants_help, wants_version;
};

/* With the leading "-", options may follow operands even under POSIXLY_CORRECT. */
#define SHORT_OPTIONS "-:ho:"
enum { OPERAND = 1 };

static const struct option own_options[] = {
    {"config", required_argument, NULL, 'c'},   {"socket", required_argument, NULL, 's'},
    {"dict", required_argument, NULL, 'd'},     {"no-dict", no_argument, NULL, 'n'},
    {"workers", required_argument, NULL, 'w'},  {"cache-dir", required_argument, NULL, 'C'},
    {"kernel", required_argument, NULL, 'k'},   {"check", no_argument, NULL, 't'},
    {"serve-fd", required_argument, NULL, 'F'}, {"output", required_argument, NULL, 'o'},
    {"ban", required_argument, NULL, 'b'},      {"help", no_argument, NULL, 'h'},
    {"tier", required_argument, NULL, 'T'},     {"version", no_argument, NULL, 'V'},
    {"default-dict", no_argument, NULL, 'e'},
};

static bool take_option(struct command_line *line, int option, const char *value)
{
    struct flags *flags = &line->flags;
    uint64_t fd = 0;
    /* clang-format off */
    switch (option) {
    case OPERAND: line->operands[line->operand_count++] = value; break;
    case 'c': flags->config = value; break;
    case 's': flags->socket = value; break;
    case 'd': flags->dictionaries[flags->dictionary_count++] = value; break;
    case 'T': flags->tiers[flags->tier_count++] = value; break;
    case 'n': flags->no_dictionary = true; break;
    case 'e': flags->default_dictionary = true; break;
    case 'w': flags->workers = value; break;
    case 'C': flags->cache_directory = value; break;
    case 'k': flags->kernel = value; break;
    case 't': line->is_check = true; break;
    case 'o': line->output = value; break;
    case 'b': line->bans[line->ban_count++] = value; break;
    case 'h': line->wants_help = true; break;
    case 'V': line->wants_version = true; break;
    case 'F':
        line->serve_fd = span_to_number(span_of(value), &fd) && fd < INT32_MAX ? (int)fd : -1;
        return line->serve_fd >= 0;
    default:
        if (option >= FIRST_KEY_OPTION)
            line->list_options[option - FIRST_KEY_OPTION] = value ? value : "true";
        return option >= FIRST_KEY_OPTION;
    }
    /* clang-format on */
    return true;
}

static bool read_command_line(struct command_line *line, int argc, char **argv, struct error *error)
{
    *line = (struct command_line){.flags.dictionaries = allocate((size_t)argc, sizeof(char *)),
                                  .flags.tiers = allocate((size_t)argc, sizeof(char *)),
                                  .bans = allocate((size_t)argc, sizeof(char *)),
                                  .operands = allocate((size_t)argc, sizeof(char *)),
                                  .serve_fd = -1};
    struct long_options options = {0};
    for (size_t i = 0; i < COUNT_OF(own_options); i++)
        long_options_add(&options, own_options[i]);
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++)
        if (key_is_list_option(&key_table[id]))
            long_options_add_key(&options, &key_table[id], id);
    for (int option; (option = getopt_long(argc, argv, SHORT_OPTIONS, options.list, NULL)) != -1;)
        if (!take_option(line, option, optarg))
            return FAIL(error, ERROR_BAD_REQUEST, "%s \"%s\"; see boggled --help",
                        option == ':' ? "no value for" : "cannot use", argv[optind - 1]);
    while (optind < argc) /* those after "--" */
        line->operands[line->operand_count++] = argv[optind++];
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++)
        if (line->list_options[id] && !list_options_set(&line->flags.list_options, id,
                                                        span_of(line->list_options[id]), error))
            return false;
    return true;
}

static bool print_help(bool wants_help, struct error *error)
{
    struct buffer text = {0};
    buffer_add_text(&text, wants_help ? usage : "boggled " BOGGLED_VERSION "\n");
    for (const struct key *key = key_table; wants_help && key < key_table + NUMBER_OF_KEYS; key++)
        if (key_is_list_option(key))
            flag_add_help(&text, key);
    buffer_add_text(&text, wants_help ? examples : "");
    bool ok = file_write_all(STDOUT_FILENO, buffer_span(&text)) ||
              FAIL(error, ERROR_BAD_FILE, "cannot write: %s", strerror(errno));
    buffer_free(&text);
    return ok;
}

static bool write_output(const struct source *source, const char *path, struct span file,
                         struct error *error)
{
    for (size_t i = 0; i < source->file_count; i++)
        if (file_is_same(source->files[i].path, path))
            return FAIL(error, ERROR_BAD_FILE, "%s: is also an input; name another output", path);
    return whole_file_write(path, file, 0644, error);
}

static bool add_inputs(struct source *source, const struct command_line *line, struct error *error)
{
    for (const char **list = line->operands + 1; *list; list++)
        if (!config_add_list(source, file_input_path(*list), NULL, LIST_OF_WORDS, error))
            return false;
    for (const char **ban = line->bans; *ban; ban++)
        if (!config_add_list(source, *ban, NULL, LIST_OF_BANS, error))
            return false;
    return config_add_flag_tiers(source, &line->flags, error);
}

static bool compile(const struct command_line *line, struct error *error)
{
    if (line->operand_count < 2 || !line->output)
        return FAIL(error, ERROR_BAD_REQUEST, "usage: boggled compile WORDS... -o FILE");
    struct source source = {.name = duplicate(line->output), .options = line->flags.list_options};
    struct dictionary *dictionary =
        add_inputs(&source, line, error) ? source_load(&source, NULL, error) : NULL;
    bool ok = dictionary && write_output(&source, line->output, dictionary->file, error);
    if (ok)
        catalog_log_dictionary(line->output, dictionary);
    dictionary_release(dictionary);
    source_free(&source);
    return ok;
}

static bool run(const struct command_line *line, struct error *error)
{
    const struct flags *flags = &line->flags;
    const char **operands = line->operands;
    if (line->wants_help || line->wants_version)
        return print_help(line->wants_help, error);
    if (operands[0] && strcmp(operands[0], "compile") == 0)
        return compile(line, error);
    if (operands[0])
        return FAIL(error, ERROR_BAD_REQUEST, "cannot use \"%s\"; see boggled --help", operands[0]);
    if (line->output || line->ban_count)
        return FAIL(error, ERROR_BAD_REQUEST,
                    "-o and --ban go with compile; a daemon's ban lists go in its configuration");
    if (flags->default_dictionary &&
        (flags->config || flags->dictionary_count || flags->no_dictionary))
        return FAIL(error, ERROR_BAD_REQUEST,
                    "--default-dict does not go with --config, --dict or --no-dict; "
                    "there, the same dictionary is the file builtin:en");
    return line->is_check ? server_check(flags, error) : server_run(flags, line->serve_fd, error);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    heap_start();
    struct command_line line;
    struct error error = {0};
    bool ok = read_command_line(&line, argc, argv, &error);
    log_start(line.serve_fd < 0 ? LEVEL_INFO : LEVEL_WARNING);
    ok = ok && run(&line, &error);
    if (!ok)
        log_line(LEVEL_ERROR, "%s", error.message);
    free(line.flags.dictionaries);
    free(line.flags.tiers);
    free(line.bans);
    free(line.operands);
    return ok ? STATUS_OK : (int)error_status(error.code);
}

/* boggled: reads the command line, and serves, checks or compiles. */
#include "common/file.h"
#include "common/version.h"
#include "daemon/dictionary/cache.h"
#include "daemon/log.h"
#include "daemon/server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "usage: boggled [OPTION]...\n"
    "       boggled compile WORDS... -o FILE [--ban FILE]... [LIST OPTION]...\n"
    "\n"
    "Serves word-grid searches on a Unix socket. It stays in the foreground.\n"
    "\n"
    "  --config FILE      the configuration; flags override it\n"
    "  --socket PATH      where to listen\n"
    "  --dict NAME=FILE   a word list or compiled dictionary; the first is the default\n"
    "  --no-dict          need no dictionary; clients can upload their own\n"
    "  --workers N        how many searches run at once (default: one for each processor)\n"
    "  --cache-dir DIR    where compiled dictionaries are kept\n"
    "  --kernel NAME      auto (the fastest), avx512, avx2 or portable\n"
    "  --check            validate the configuration and dictionaries, and exit\n"
    "  --serve-fd N       serve one connected socket quietly, and exit when it closes\n"
    "  --help, --version\n"
    "\n"
    "List options, for --dict and compile:\n"
    "  --skip-capitalized   leave out Paris, but keep PARIS\n"
    "  --fold-accents       match accented letters as plain ones\n"
    "  --keep-letters TEXT  except these, such as \xc3\xb1\n"
    "  --turkish-case       pair I with \xc4\xb1, and \xc4\xb0 with i\n"
    "\n"
    "Examples:\n"
    "  boggled --socket /tmp/boggled.sock --dict en=/usr/share/dict/words\n"
    "  boggled compile /usr/share/dict/french --fold-accents -o fr.trie\n";

struct command_line {
    struct flags flags;
    const char *output;
    const char **bans;
    size_t ban_count;
    const char *kept_letters;
    int serve_fd;
    bool is_check, wants_help, wants_version;
};

static const struct option options[] = {
    {"config", required_argument, NULL, 'c'},   {"socket", required_argument, NULL, 's'},
    {"dict", required_argument, NULL, 'd'},     {"no-dict", no_argument, NULL, 'n'},
    {"workers", required_argument, NULL, 'w'},  {"cache-dir", required_argument, NULL, 'C'},
    {"kernel", required_argument, NULL, 'k'},   {"check", no_argument, NULL, 't'},
    {"serve-fd", required_argument, NULL, 'F'}, {"output", required_argument, NULL, 'o'},
    {"ban", required_argument, NULL, 'b'},      {"skip-capitalized", no_argument, NULL, 'S'},
    {"fold-accents", no_argument, NULL, 'A'},   {"keep-letters", required_argument, NULL, 'K'},
    {"turkish-case", no_argument, NULL, 'T'},   {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},        {0},
};

static bool take_option(struct command_line *line, int option, const char *value)
{
    struct flags *flags = &line->flags;
    uint64_t fd = 0;
    /* clang-format off */
    switch (option) {
    case 'c': flags->config = value; break;
    case 's': flags->socket = value; break;
    case 'd': flags->dictionaries[flags->dictionary_count++] = value; break;
    case 'n': flags->no_dictionary = true; break;
    case 'w': flags->workers = value; break;
    case 'C': flags->cache_directory = value; break;
    case 'k': flags->kernel = value; break;
    case 't': line->is_check = true; break;
    case 'o': line->output = value; break;
    case 'b': line->bans[line->ban_count++] = value; break;
    case 'S': flags->list_options.skip_capitalized = true; break;
    case 'A': flags->list_options.folding.accents = true; break;
    case 'K': line->kept_letters = value; break;
    case 'T': flags->list_options.folding.turkish = true; break;
    case 'h': line->wants_help = true; break;
    case 'V': line->wants_version = true; break;
    case 'F':
        line->serve_fd = span_to_number(span_of(value), &fd) && fd < INT32_MAX ? (int)fd : -1;
        return line->serve_fd >= 0;
    default: return false;
    }
    /* clang-format on */
    return true;
}

static bool read_command_line(struct command_line *line, int argc, char **argv, struct error *error)
{
    *line = (struct command_line){.flags.dictionaries = allocate((size_t)argc, sizeof(char *)),
                                  .bans = allocate((size_t)argc, sizeof(char *)),
                                  .serve_fd = -1};
    for (int option; (option = getopt_long(argc, argv, ":ho:", options, NULL)) != -1;)
        if (!take_option(line, option, optarg))
            return FAIL(error, ERROR_BAD_REQUEST, "%s \"%s\"; see boggled --help",
                        option == ':' ? "no value for" : "cannot use", argv[optind - 1]);
    return !line->kept_letters ||
           folding_keep(&line->flags.list_options.folding, span_of(line->kept_letters), error);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

static bool write_output(const struct source *source, const char *path, struct span file,
                         struct error *error)
{
    struct stat status;
    for (size_t i = 0; i < source->file_count; i++)
        if (is_same_file(source->files[i].path, path))
            return FAIL(error, ERROR_BAD_FILE, "%s: is also an input; name another output", path);
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return cache_publish(path, file, error);
    /* A link, pipe or device is written through, not replaced. */
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    bool ok = (fd >= 0 && file_write_all(fd, file)) ||
              FAIL(error, ERROR_BAD_FILE, "%s: cannot write: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    return ok;
}

static bool compile(const struct command_line *line, char **lists, struct error *error)
{
    if (!lists[0] || !line->output)
        return FAIL(error, ERROR_BAD_REQUEST, "usage: boggled compile WORDS... -o FILE");
    struct source source = {.name = duplicate(line->output), .options = line->flags.list_options};
    for (; *lists; lists++)
        source_add_file(&source, file_input_path(*lists), false);
    for (size_t i = 0; i < line->ban_count; i++)
        source_add_file(&source, line->bans[i], true);
    struct dictionary *dictionary = source_load(&source, NULL, error);
    bool ok = dictionary && write_output(&source, line->output, dictionary->file, error);
    if (ok)
        catalog_log_dictionary(line->output, dictionary);
    dictionary_free(dictionary);
    source_free(&source);
    return ok;
}

static bool run(const struct command_line *line, char **operands, struct error *error)
{
    if (line->wants_help || line->wants_version)
        return fputs(line->wants_help ? usage : "boggled " BOGGLED_VERSION "\n", stdout) >= 0 ||
               FAIL(error, ERROR_BAD_FILE, "cannot write: %s", strerror(errno));
    if (operands[0] && strcmp(operands[0], "compile") == 0)
        return compile(line, operands + 1, error);
    if (operands[0])
        return FAIL(error, ERROR_BAD_REQUEST, "cannot use \"%s\"; see boggled --help", operands[0]);
    if (line->output || line->ban_count)
        return FAIL(error, ERROR_BAD_REQUEST,
                    "-o and --ban go with compile; a daemon's ban lists go in its configuration");
    return line->is_check ? server_check(&line->flags, error)
                          : server_run(&line->flags, line->serve_fd, error);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    /* Left to adapt, these rise after one large request, and memory is no longer given back. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
    struct command_line line;
    struct error error = {0};
    bool ok = read_command_line(&line, argc, argv, &error);
    log_start(line.serve_fd < 0 ? LEVEL_INFO : LEVEL_WARNING);
    ok = ok && run(&line, argv + optind, &error);
    if (!ok)
        log_line(LEVEL_ERROR, "%s", error.message);
    free(line.flags.dictionaries);
    free(line.bans);
    return ok ? STATUS_OK : (int)error_status(error.code);
}

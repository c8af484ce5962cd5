#include "client/locate.h"

#include "client/upload.h"
#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool connect_to(struct client *client, const char *path)
{
    struct sockaddr_un address;
    if (!file_socket_address(path, &address, &client->error))
        return false;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    /* This bounds the wait for room in a full backlog. */
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 10},
               sizeof(struct timeval));
    if (fd >= 0 && connect(fd, (const struct sockaddr *)&address, sizeof address) == 0) {
        link_init(&client->link, fd, 0, &client->output);
        return true;
    }
    error_format(&client->error, ERROR_UNREACHABLE, "cannot reach the daemon at %s: %s", path,
                 strerror(errno));
    if (fd >= 0)
        close(fd);
    return false;
}

/* In the child. Returns only if there is no daemon to run. */
static void become_daemon(const char **arguments, int fd, pid_t parent)
{
    char own_path[PATH_MAX] = {0};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        return;
    fcntl(fd, F_SETFD, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0)
        execv(file_beside(own_path, "boggled"), (char **)arguments);
    execvp("boggled", (char **)arguments);
    file_write_all(STDERR_FILENO,
                   span_of("bogglectl: cannot run boggled, from beside itself or from PATH\n"));
}

/* `list` is NULL for a daemon with no dictionary. */
static bool spawn(struct client *client, const char *list, bool is_system_list)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(&client->error, ERROR_UNREACHABLE, "cannot make a socket: %s", strerror(errno));
    char *serve = format_string("--serve-fd=%d", ends[1]);
    char *dictionary =
        list ? format_string("--dict=%s=%s", is_system_list ? "words" : upload_name(client),
                             file_input_path(list))
             : duplicate("--no-dict");
    const char *arguments[10] = {"boggled", serve, dictionary};
    size_t count = 3;
    if (is_system_list || client_option(client, "skip-capitalized"))
        arguments[count++] = "--skip-capitalized";
    if (client_option(client, "fold-accents"))
        arguments[count++] = "--fold-accents";
    if (client_option(client, "turkish-case"))
        arguments[count++] = "--turkish-case";
    if (client_option(client, "keep-letters")) {
        arguments[count++] = "--keep-letters";
        arguments[count] = client_option(client, "keep-letters");
    }

    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        become_daemon(arguments, ends[1], parent);
        _exit(STATUS_TRY_AGAIN);
    }
    if (child > 0) {
        link_init(&client->link, ends[0], child, &client->output);
    } else {
        error_format(&client->error, ERROR_UNREACHABLE, "cannot start boggled: %s",
                     strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    free(serve);
    free(dictionary);
    return child > 0;
}

static bool spawn_on_system_list(struct client *client)
{
    struct error missing;
    if (client->needs == NEEDS_NO_WORDS)
        return spawn(client, NULL, false);
    if (file_check_system_words(client->needs == NEEDS_WORDS ? &client->error : &missing)) {
        output_remark(&client->output,
                      "no daemon is running; using a private one on " SYSTEM_WORDS);
        return spawn(client, SYSTEM_WORDS, true);
    }
    return client->needs != NEEDS_WORDS && spawn(client, NULL, false);
}

/* Returns NULL if none is named and no default one exists. The caller frees it. */
static char *find_socket(const struct client *client)
{
    const char *named = getenv("BOGGLED_SOCKET");
    struct stat status;
    if (client_option(client, "socket"))
        return duplicate(client_option(client, "socket"));
    if (named && named[0])
        return duplicate(named);
    char *own = file_user_socket();
    if (own && lstat(own, &status) == 0)
        return own;
    free(own);
    return lstat(SYSTEM_SOCKET, &status) == 0 ? duplicate(SYSTEM_SOCKET) : NULL;
}

static bool check_list_options(struct client *client)
{
    for (size_t i = 0; i < COUNT_OF(upload_options); i++)
        if (client_option(client, upload_options[i]) && !client_option(client, "words"))
            return FAIL(&client->error, ERROR_BAD_REQUEST,
                        "--%s goes with --words; the daemon's dictionaries have their own settings",
                        upload_options[i]);
    return true;
}

bool locate_daemon(struct client *client, bool *has_words)
{
    size_t cursor = 0;
    const char *list = options_next(&client->options, "words", &cursor);
    bool may_spawn = !client_option(client, "no-spawn");
    if (list && may_spawn && !client_option(client, "socket")) {
        *has_words = !options_next(&client->options, "words", &cursor); /* a union is uploaded */
        return spawn(client, *has_words ? list : NULL, false);
    }
    char *path = find_socket(client);
    if (!path && may_spawn)
        return spawn_on_system_list(client);
    bool ok = path ? check_list_options(client) && connect_to(client, path)
                   : FAIL(&client->error, ERROR_UNREACHABLE,
                          "no daemon is running, and --no-spawn forbids starting one");
    free(path);
    return ok;
}

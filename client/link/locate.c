#include "client/link/locate.h"

#include "common/base/file.h"
#include "common/base/places.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

bool locate_connect(struct link *link, const char *path, struct error *error)
{
    struct sockaddr_un address;
    if (!places_socket_address(path, &address, error))
        return false;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    /* This bounds the wait for room in a full backlog. */
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 10},
               sizeof(struct timeval));
    if (fd >= 0 && connect(fd, (const struct sockaddr *)&address, sizeof address) == 0) {
        link_open(link, fd, 0);
        return true;
    }
    error_format(error, ERROR_UNREACHABLE, "cannot reach the daemon at %s: %s", path,
                 strerror(errno));
    if (fd >= 0)
        close(fd);
    return false;
}

void locate_exec(const char *program, char **arguments)
{
    char own_path[PATH_MAX] = {0};
    if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0) {
        char *beside = file_beside(own_path, program);
        execv(beside, arguments);
        free(beside);
    }
    execvp(program, arguments);
}

/* In the child. Returns only if there is no daemon to run. */
static void become_daemon(char **arguments, int fd, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        return;
    fcntl(fd, F_SETFD, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    locate_exec("boggled", arguments);
    file_write_all(STDERR_FILENO,
                   span_of("bogglectl: cannot run boggled, from beside itself or from PATH\n"));
}

bool locate_spawn(struct link *link, struct span flags, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, ERROR_UNREACHABLE, "cannot make a socket: %s", strerror(errno));
    char *serve = format_string("--serve-fd=%d", ends[1]);
    const char **arguments = allocate(span_count(flags, '\0') + 3, sizeof *arguments);
    arguments[0] = "boggled";
    arguments[1] = serve;
    for (size_t count = 2; flags.size; count++)
        arguments[count] = span_cut(&flags, '\0').data;
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        become_daemon((char **)arguments, ends[1], parent);
        _exit(STATUS_TRY_AGAIN);
    }
    if (child > 0) {
        link_open(link, ends[0], child);
    } else {
        error_format(error, ERROR_UNREACHABLE, "cannot start boggled: %s", strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    free(arguments);
    free(serve);
    return child > 0;
}

char *locate_socket(const char *named)
{
    struct stat status;
    if (named)
        return duplicate(named);
    named = getenv("BOGGLED_SOCKET");
    if (named && named[0])
        return duplicate(named);
    char *own = places_user_socket();
    if (own && lstat(own, &status) == 0)
        return own;
    free(own);
    return lstat(SYSTEM_SOCKET, &status) == 0 ? duplicate(SYSTEM_SOCKET) : NULL;
}

#include "daemon/server/listener.h"

#include "common/base/file.h"
#include "common/base/places.h"
#include "daemon/runtime/log.h"
#include "daemon/server/events.h"
#include "daemon/server/systemd.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BACKLOG = 4096, ACCEPTS_AT_ONCE = 64, LOCK_TRIES = 200 };

static bool find_group(const char *name, gid_t *gid, struct error *error)
{
    uint64_t number = 0;
    *gid = (gid_t)-1;
    if (!name)
        return true;
    const struct group *group = getgrnam(name);
    if (!group && (!span_to_number(span_of(name), &number) || number >= UINT32_MAX))
        return FAIL(error, ERROR_BAD_VALUE, "socket_group: no group is called \"%s\"", name);
    *gid = group ? group->gr_gid : (gid_t)number;
    return true;
}

bool listener_check(const struct config *config, struct error *error)
{
    struct sockaddr_un address;
    gid_t gid = 0;
    return (!config->socket || places_socket_address(config->socket, &address, error)) &&
           find_group(config->socket_group, &gid, error);
}

/* Between bind and listen a live socket refuses connections like a stale one. Locking the directory
 * keeps two daemons that start together from seeing that, and leaves no file behind. Anyone may
 * hold such a lock, so it is not waited for long. */
static int lock_directory(const char *path)
{
    char *directory = file_beside(path, ".");
    int fd = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(directory);
    for (int tries = 0; fd >= 0 && tries < LOCK_TRIES && flock(fd, LOCK_EX | LOCK_NB) != 0; tries++)
        usleep(10000);
    return fd;
}

static bool remove_if_stale(const struct sockaddr_un *address, struct error *error)
{
    const char *path = address->sun_path;
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return FAIL(error, ERROR_BAD_FILE, "%s: exists and is not a socket; it is left alone",
                    path);
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    int answer = connect(probe, (const struct sockaddr *)address, sizeof *address) == 0 ? 0 : errno;
    close(probe);
    if (answer == 0 || answer == EAGAIN)
        return FAIL(error, ERROR_BUSY, "%s: another daemon is listening there", path);
    return (answer == ECONNREFUSED && unlink(path) == 0) ||
           FAIL(error, ERROR_BAD_FILE, "%s: cannot replace the socket: %s", path,
                strerror(answer == ECONNREFUSED ? errno : answer));
}

static bool bind_and_listen(struct listener *listener, const struct config *config,
                            const struct sockaddr_un *address, gid_t gid)
{
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    mode_t mask = umask(~config->socket_mode & 0777);
    bool is_bound = bind(listener->fd, (const struct sockaddr *)address, sizeof *address) == 0;
    umask(mask);
    if (!is_bound)
        return false;
    listener->path = duplicate(config->socket);
    return lstat(listener->path, &listener->made) == 0 &&
           (!config->socket_group || lchown(listener->path, (uid_t)-1, gid) == 0) &&
           listen(listener->fd, BACKLOG) == 0;
}

bool listener_open(struct listener *listener, const struct config *config, struct error *error)
{
    struct sockaddr_un address;
    gid_t gid = 0;
    if (!systemd_listener(&listener->fd, error))
        return false;
    if (listener->fd >= 0)
        return true;
    if (!config->socket)
        return FAIL(error, ERROR_BAD_VALUE,
                    "there is no default socket, since XDG_RUNTIME_DIR is not set; give --socket");
    if (!places_socket_address(config->socket, &address, error) ||
        !find_group(config->socket_group, &gid, error))
        return false;
    int lock = lock_directory(config->socket);
    bool ok =
        remove_if_stale(&address, error) &&
        (bind_and_listen(listener, config, &address, gid) ||
         FAIL(error, ERROR_BAD_FILE, "%s: cannot listen: %s", config->socket, strerror(errno)));
    if (lock >= 0)
        close(lock);
    return ok;
}

/* Returns false if it stopped for want of descriptors or memory. */
static bool accept_some(struct listener *listener, int count)
{
    while (count-- > 0) {
        int fd = accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0)
            return errno == EAGAIN || errno == EINTR || errno == ECONNABORTED;
        listener->on_accept(listener->argument, fd);
    }
    return true;
}

static void on_ready(evutil_socket_t fd, short events, void *argument)
{
    (void)fd;
    (void)events;
    struct listener *listener = argument;
    if (accept_some(listener, ACCEPTS_AT_ONCE))
        return;
    const char *cause = strerror(errno);
    if (log_is_due(&listener->last_logged))
        log_line(LEVEL_WARNING, "cannot accept clients for now: %s", cause);
    event_del(listener->ready);
    events_set_timer(listener->retry, 100 * MILLISECOND);
}

static void on_retry(evutil_socket_t fd, short events, void *listener)
{
    (void)fd;
    (void)events;
    event_add(((struct listener *)listener)->ready, NULL);
}

void listener_start(struct listener *listener, struct event_base *base,
                    void (*on_accept)(void *argument, int fd), void *argument)
{
    evutil_make_socket_nonblocking(listener->fd);
    listener->on_accept = on_accept;
    listener->argument = argument;
    listener->ready = events_new(base, listener->fd, EV_READ | EV_PERSIST, on_ready, listener);
    listener->retry = events_new(base, -1, 0, on_retry, listener);
    event_add(listener->ready, NULL);
}

void listener_close(struct listener *listener)
{
    struct stat now;
    if (listener->path && lstat(listener->path, &now) == 0 && now.st_ino == listener->made.st_ino &&
        now.st_dev == listener->made.st_dev)
        unlink(listener->path);
    if (listener->ready) {
        if (listener->path)
            accept_some(listener, BACKLOG);
        event_free(listener->ready);
        event_free(listener->retry);
    }
    if (listener->fd >= 0)
        close(listener->fd);
    free(listener->path);
    *listener = (struct listener){.fd = -1};
}

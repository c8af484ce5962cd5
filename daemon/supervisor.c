/* libsystemd is loaded only when systemd's variables are set. With the libraries that it brings, it
 * would otherwise add to every start, and to the memory, of daemons that never need it. */
#include "daemon/supervisor.h"

#include "daemon/log.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { FIRST_PASSED_FD = 3 };

static struct {
    bool is_tried;
    int (*listen_fds)(int unset_environment);
    int (*is_socket_unix)(int fd, int type, int listening, const char *path, size_t length);
    int (*notify)(int unset_environment, const char *state);
    int (*watchdog_enabled)(int unset_environment, uint64_t *microseconds);
} systemd;

static bool load(void)
{
    if (systemd.is_tried || (!getenv("NOTIFY_SOCKET") && !getenv("LISTEN_FDS")))
        return systemd.notify;
    systemd.is_tried = true;
    void *library = dlopen("libsystemd.so.0", RTLD_NOW);
    if (!library) {
        log_line(LEVEL_WARNING, "cannot talk to systemd: %s", dlerror());
        return false;
    }
    systemd.listen_fds = dlsym(library, "sd_listen_fds");
    systemd.is_socket_unix = dlsym(library, "sd_is_socket_unix");
    systemd.watchdog_enabled = dlsym(library, "sd_watchdog_enabled");
    if (systemd.listen_fds && systemd.is_socket_unix && systemd.watchdog_enabled)
        systemd.notify = dlsym(library, "sd_notify");
    return systemd.notify;
}

bool supervisor_listener(int *fd, struct error *error)
{
    int count = load() ? systemd.listen_fds(true) : 0;
    *fd = count > 0 ? FIRST_PASSED_FD : -1;
    return count <= 0 ||
           (count == 1 && systemd.is_socket_unix(*fd, SOCK_STREAM, true, NULL, 0) > 0) ||
           FAIL(error, ERROR_BAD_VALUE,
                "the socket unit must pass one listening Unix stream socket");
}

void supervisor_notify(const char *format, ...)
{
    if (!load())
        return;
    char state[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state, sizeof state, format, arguments);
    va_end(arguments);
    systemd.notify(false, state);
}

uint64_t supervisor_watchdog_interval(void)
{
    uint64_t timeout = 0;
    return load() && systemd.watchdog_enabled(false, &timeout) > 0 ? timeout / 2 : 0;
}

#include "daemon/server/systemd.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

void systemd_disown(void)
{
    unsetenv("NOTIFY_SOCKET");
}

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>

bool systemd_listener(int *fd, struct error *error)
{
    int count = sd_listen_fds(true);
    *fd = count > 0 ? SD_LISTEN_FDS_START : -1;
    return count <= 0 || (count == 1 && sd_is_socket_unix(*fd, SOCK_STREAM, true, NULL, 0) > 0) ||
           FAIL(error, ERROR_BAD_VALUE,
                "the socket unit must pass one listening Unix stream socket");
}

void systemd_notify(const char *format, ...)
{
    char state[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state, sizeof state, format, arguments);
    va_end(arguments);
    sd_notify(false, state);
}

uint64_t systemd_watchdog_interval(void)
{
    uint64_t timeout = 0;
    return sd_watchdog_enabled(false, &timeout) > 0 ? timeout / 2 : 0;
}
#else
bool systemd_listener(int *fd, struct error *error)
{
    *fd = -1;
    return !getenv("LISTEN_FDS") ||
           FAIL(error, ERROR_BAD_VALUE, "this build lacks libsystemd, and takes no socket unit");
}

void systemd_notify(const char *format, ...)
{
    (void)format;
}

uint64_t systemd_watchdog_interval(void)
{
    return 0;
}
#endif

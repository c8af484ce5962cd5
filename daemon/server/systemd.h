/* What the daemon has to do with systemd. Without systemd, each of these does nothing. Only the
 * main thread calls them. */
#pragma once

#include "common/base/error.h"

/* Sets `fd` to the listening socket that systemd passed, or to -1. */
bool systemd_listener(int *fd, struct error *error);

/* For a daemon that systemd did not start, but which may have inherited the environment of a
 * service. Call it before starting threads. */
void systemd_disown(void);

/* Sends assignments such as "READY=1". */
void systemd_notify(const char *format, ...) PRINTF_LIKE(1);

/* How often to send "WATCHDOG=1", in microseconds; 0 for never. */
uint64_t systemd_watchdog_interval(void);

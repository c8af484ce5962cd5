/* Lines on standard error, with priorities when that is the journal. Any thread may log. */
#pragma once

#include "common/base/base.h"

/* The numbers are syslog's. */
enum log_level { LEVEL_ERROR = 3, LEVEL_WARNING = 4, LEVEL_INFO = 6 };

/* Call before starting threads. Lines less urgent than `least` are dropped. */
void log_start(enum log_level least);

/* Control characters and bad bytes in the message are escaped. */
void log_line(enum log_level level, const char *format, ...) PRINTF_LIKE(2);

/* Whether a recurring event may be logged now: once in ten seconds. `last` starts at 0. */
bool log_is_due(uint64_t *last);

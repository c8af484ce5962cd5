#include "daemon/runtime/log.h"

#include "common/base/file.h"
#include "common/base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static enum log_level threshold = LEVEL_WARNING;
static bool to_journal;

void log_start(enum log_level least)
{
    const char *journal = getenv("JOURNAL_STREAM");
    struct stat status;
    threshold = least;
    if (journal && fstat(STDERR_FILENO, &status) == 0) {
        char *ours = format_string("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        to_journal = strcmp(journal, ours) == 0;
        free(ours);
    }
}

void log_line(enum log_level level, const char *format, ...)
{
    if (level > threshold)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    struct buffer line = {0};
    if (to_journal)
        buffer_printf(&line, "<%d>", (int)level);
    else
        buffer_add_text(&line, level == LEVEL_WARNING ? "boggled: warning: " : "boggled: ");
    utf8_add_printable(&line, span_of(message));
    buffer_add_byte(&line, '\n');
    file_write_all(STDERR_FILENO, buffer_span(&line));
    buffer_free(&line);
}

bool log_is_due(uint64_t *last)
{
    uint64_t now = clock_now();
    if (*last && now - *last < 10 * SECOND)
        return false;
    *last = now;
    return true;
}

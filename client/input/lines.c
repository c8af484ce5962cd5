#include "client/input/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

bool lines_open(struct lines *lines, const char *path, struct link *link, struct error *error)
{
    *lines = (struct lines){.name = "standard input", .fd = STDIN_FILENO, .link = link};
    if (!path || strcmp(path, "-") == 0)
        return true;
    lines->name = path;
    lines->fd = open(path, O_RDONLY | O_CLOEXEC);
    return lines->fd >= 0 ||
           FAIL(error, ERROR_BAD_FILE, "%s: cannot read: %s", path, strerror(errno));
}

void lines_from_text(struct lines *lines, struct span text)
{
    *lines = (struct lines){.fd = -1, .is_at_end = true};
    buffer_add_span(&lines->text, text);
}

static bool fill(struct lines *lines)
{
    buffer_drop(&lines->text, lines->taken);
    lines->scanned -= lines->taken;
    lines->taken = 0;
    if (lines->text.size > LINES_BYTES_MAX)
        return FAIL(&lines->failure, ERROR_LINE_TOO_LONG,
                    "%s:%zu: the line is longer than the limit of 256 MiB", lines->name,
                    lines->number + 1);
    if (!link_await(lines->link, lines->fd))
        return false;
    ssize_t size = read(lines->fd, buffer_reserve(&lines->raw, READ_SIZE), READ_SIZE);
    if (size < 0)
        return errno == EINTR || errno == EAGAIN ||
               FAIL(&lines->failure, ERROR_BAD_FILE, "%s: cannot read: %s", lines->name,
                    strerror(errno));
    lines->raw.size += (size_t)size;
    lines->is_at_end = size == 0;
    decoder_run(&lines->decoder, &lines->raw, lines->is_at_end, &lines->text);
    return true;
}

/* Moves `scanned` to the next line end, or to the end of the text. */
static void scan(struct lines *lines)
{
    const char *text = buffer_string(&lines->text);
    if (lines->is_after_cr && lines->taken < lines->text.size) {
        lines->scanned = lines->taken += text[lines->taken] == '\n';
        lines->is_after_cr = false;
    }
    for (; lines->scanned < lines->text.size; lines->scanned++) { /* it goes round at a NUL */
        lines->scanned += strcspn(text + lines->scanned, "\r\n");
        if (text[lines->scanned] || lines->scanned == lines->text.size)
            return;
    }
}

bool lines_next(struct lines *lines, struct span *line)
{
    for (scan(lines); lines->scanned == lines->text.size && !lines->is_at_end; scan(lines))
        if (!fill(lines))
            return false;
    if (lines->taken == lines->text.size)
        return false;
    *line = (struct span){lines->text.data + lines->taken, lines->scanned - lines->taken};
    if (lines->scanned < lines->text.size)
        lines->is_after_cr = lines->text.data[lines->scanned++] == '\r';
    lines->taken = lines->scanned;
    lines->number++;
    return true;
}

void lines_close(struct lines *lines)
{
    if (lines->fd > STDIN_FILENO)
        close(lines->fd);
    decoder_free(&lines->decoder);
    buffer_free(&lines->raw);
    buffer_free(&lines->text);
}

#include "client/output/output.h"

#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

void output_init(struct output *output)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool is_terminal = isatty(STDOUT_FILENO);
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    struct winsize size = {0};
    *output = (struct output){
        .format = is_terminal ? FORMAT_TEXT : FORMAT_TSV,
        .has_colour = is_terminal && !is_dumb && !(no_colour && no_colour[0]),
        .width = 80,
        .height = is_terminal ? 24 : 0,
        .shows_progress = isatty(STDERR_FILENO) && !is_dumb,
        .next_progress = clock_now() + 500 * MILLISECOND,
    };
    if (is_terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        output->width = size.ws_col;
    if (size.ws_row > 0)
        output->height = size.ws_row;
}

static void clear_progress(struct output *output)
{
    if (output->has_progress)
        file_write_all(STDERR_FILENO, span_of(CLEAR_LINE));
    output->has_progress = false;
}

bool output_flush(struct output *output)
{
    if (output->text.size == 0)
        return !output->has_failed;
    if (output->has_progress && isatty(STDOUT_FILENO))
        clear_progress(output);
    bool ok = output->has_failed || file_write_all(STDOUT_FILENO, buffer_span(&output->text));
    output->text.size = 0;
    if (!ok && !(errno == EPIPE && output->has_file_too)) {
        output->has_failed = true;
        output_remark(output, "cannot write the output: %s", strerror(errno));
        output_raise(output, STATUS_BAD_INPUT);
    }
    return !output->has_failed;
}

enum exit_status output_finish(struct output *output)
{
    clear_progress(output);
    output_flush(output);
    buffer_free(&output->text);
    return output->status;
}

void output_raise(struct output *output, enum exit_status status)
{
    if (status > output->status)
        output->status = status;
}

static void write_error_line(const char *start, const char *message, const char *end)
{
    struct buffer line = {0};
    buffer_add_text(&line, start);
    utf8_add_printable(&line, span_of(message));
    buffer_add_text(&line, end);
    file_write_all(STDERR_FILENO, buffer_span(&line));
    buffer_free(&line);
}

void output_remark(struct output *output, const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    output_flush(output);
    clear_progress(output);
    write_error_line("bogglectl: ", message, "\n");
}

void output_error(struct output *output, const struct error *error)
{
    output_remark(output, "%s", error->message);
    output_raise(output, error_status(error->code));
}

void output_progress(struct output *output, const char *format, ...)
{
    if (!output->shows_progress || clock_now() < output->next_progress)
        return;
    char message[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, size_min(sizeof message, output->width), format, arguments);
    va_end(arguments);
    message[utf8_valid_size(span_of(message))] = '\0';
    write_error_line(CLEAR_LINE, message, "");
    output->has_progress = true;
    output->next_progress = clock_now() + 200 * MILLISECOND;
}

void output_style(struct output *output, const char *style)
{
    if (output->has_colour)
        buffer_printf(&output->text, "\033[%sm", style);
}

void output_spaces(struct output *output, size_t count)
{
    memset(buffer_reserve(&output->text, count), ' ', count);
    output->text.size += count;
}

void output_padded(struct output *output, struct span text, size_t width)
{
    buffer_add_span(&output->text, text);
    output_spaces(output, width - size_min(width, utf8_width(text)));
}

static struct buffer as_typed(struct span escaped)
{
    struct buffer bytes = {0};
    struct buffer printable = {0};
    wire_add_unescaped(&bytes, escaped);
    utf8_add_printable(&printable, buffer_span(&bytes));
    buffer_free(&bytes);
    return printable;
}

void output_typed(struct output *output, struct span escaped, size_t width)
{
    struct buffer text = as_typed(escaped);
    output_padded(output, buffer_span(&text), width);
    buffer_free(&text);
}

size_t output_typed_width(struct span escaped)
{
    struct buffer text = as_typed(escaped);
    const size_t width = utf8_width(buffer_span(&text));
    buffer_free(&text);
    return width;
}

void output_flow(struct output *output, struct span word, size_t indent, size_t *column)
{
    size_t width = utf8_width(word);
    if (*column > indent && *column + 1 + width >= output->width) {
        buffer_add_byte(&output->text, '\n');
        *column = 0;
    }
    size_t gap = *column > indent ? 1 : indent - *column;
    output_spaces(output, gap);
    buffer_add_span(&output->text, word);
    *column += gap + width;
}

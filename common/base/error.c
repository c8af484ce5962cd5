#include "common/base/error.h"

#include "common/base/utf8.h"

#include <stdio.h>

static const struct {
    const char *token;
    enum exit_status status;
} codes[ERROR_CODE_COUNT] = {
    [ERROR_NONE] = {"none", STATUS_OK},
    [ERROR_BAD_REQUEST] = {"bad-request", STATUS_BAD_INPUT},
    [ERROR_BAD_ENCODING] = {"bad-encoding", STATUS_BAD_INPUT},
    [ERROR_UNKNOWN_VERB] = {"unknown-verb", STATUS_BAD_INPUT},
    [ERROR_UNKNOWN_KEY] = {"unknown-key", STATUS_BAD_INPUT},
    [ERROR_BAD_VALUE] = {"bad-value", STATUS_BAD_INPUT},
    [ERROR_BAD_BOARD] = {"bad-board", STATUS_BAD_INPUT},
    [ERROR_BAD_WORDS] = {"bad-words", STATUS_BAD_INPUT},
    [ERROR_BAD_FILE] = {"bad-file", STATUS_BAD_INPUT},
    [ERROR_UNKNOWN_DICT] = {"unknown-dict", STATUS_BAD_INPUT},
    [ERROR_UNKNOWN_RULES] = {"unknown-rules", STATUS_BAD_INPUT},
    [ERROR_DICT_CHANGED] = {"dict-changed", STATUS_BAD_INPUT},
    [ERROR_USE_FAILED] = {"use-failed", STATUS_BAD_INPUT},
    [ERROR_UPLOAD_FAILED] = {"upload-failed", STATUS_BAD_INPUT},
    [ERROR_RELOAD_FAILED] = {"reload-failed", STATUS_BAD_INPUT},
    [ERROR_DENIED] = {"denied", STATUS_BAD_INPUT},
    [ERROR_UNMET] = {"unmet", STATUS_NO},
    [ERROR_LINE_TOO_LONG] = {"line-too-long", STATUS_LIMIT},
    [ERROR_TOO_LARGE] = {"too-large", STATUS_LIMIT},
    [ERROR_TIMEOUT] = {"timeout", STATUS_LIMIT},
    [ERROR_BUSY] = {"busy", STATUS_TRY_AGAIN},
    [ERROR_UNREACHABLE] = {"unreachable", STATUS_TRY_AGAIN},
};

static void set_message(struct error *error, const char *head, const char *tail)
{
    struct buffer clean = {0};
    utf8_add_printable(&clean, span_of(head));
    utf8_add_printable(&clean, span_of(tail));
    size_t size = size_min(clean.size, sizeof error->message - 1);
    const char *text = buffer_string(&clean);
    while (utf8_continues(text[size]))
        size--;
    memcpy(error->message, text, size);
    error->message[size] = '\0';
    buffer_free(&clean);
}

void error_format(struct error *error, enum error_code code, const char *format, ...)
{
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error->code = code;
    set_message(error, text, "");
}

void error_prepend(struct error *error, const char *format, ...)
{
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    set_message(error, text, error->message);
}

const char *error_token(enum error_code code)
{
    return codes[code].token;
}

enum exit_status error_status(enum error_code code)
{
    return codes[code].status;
}

enum error_code error_from_token(struct span token)
{
    for (int code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++)
        if (span_is(token, codes[code].token))
            return (enum error_code)code;
    return ERROR_BAD_REQUEST;
}

enum { SUGGESTED_SIZE = 40 };

static size_t edit_distance(struct span a, struct span b)
{
    size_t row[SUGGESTED_SIZE + 1];
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 1; i <= a.size; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b.size; j++) {
            size_t replace = diagonal + ((a.data[i - 1] | 0x20) != (b.data[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = size_min(replace, size_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b.size];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    if (suggestion->typed.size > SUGGESTED_SIZE || strlen(name) > SUGGESTED_SIZE)
        return;
    size_t distance = edit_distance(suggestion->typed, span_of(name));
    if (distance > 2 || distance >= strlen(name))
        return;
    if (suggestion->text[0] && distance >= suggestion->distance)
        return;
    suggestion->distance = distance;
    snprintf(suggestion->text, sizeof suggestion->text, " (did you mean \"%s\"?)", name);
}

/* Errors that a person can act on, with the stable codes of protocol.md. */
#pragma once

#include "common/base/span.h"

enum error_code {
    ERROR_NONE,
    ERROR_BAD_REQUEST,
    ERROR_BAD_ENCODING,
    ERROR_UNKNOWN_VERB,
    ERROR_UNKNOWN_KEY,
    ERROR_BAD_VALUE,
    ERROR_BAD_BOARD,
    ERROR_BAD_WORDS,
    ERROR_BAD_FILE,
    ERROR_UNKNOWN_DICT,
    ERROR_UNKNOWN_RULES,
    ERROR_DICT_CHANGED,
    ERROR_USE_FAILED,
    ERROR_UPLOAD_FAILED,
    ERROR_RELOAD_FAILED,
    ERROR_DENIED,
    ERROR_UNMET,
    ERROR_LINE_TOO_LONG,
    ERROR_TOO_LARGE,
    ERROR_TIMEOUT,
    ERROR_BUSY,
    ERROR_UNREACHABLE,
    ERROR_CODE_COUNT
};

/* When several apply, the highest wins. */
enum exit_status { STATUS_OK, STATUS_NO, STATUS_BAD_INPUT, STATUS_TRY_AGAIN, STATUS_LIMIT };

struct error {
    enum error_code code;
    char message[640]; /* one line of valid UTF-8, with no control characters */
};

void error_format(struct error *error, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3);
void error_prepend(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* These are false, so that a function can `return FAIL(error, code, format, ...)`. FAIL_AT puts a
 * place, such as "file:7: ", before the message of an error that is already set. */
#define FAIL(...) (error_format(__VA_ARGS__), false)
#define FAIL_AT(...) (error_prepend(__VA_ARGS__), false)

#define FAIL_NO_MEMORY(error) FAIL(error, ERROR_BUSY, "the system has too little memory left")

const char *error_token(enum error_code code);
enum exit_status error_status(enum error_code code);

/* A token from a later release counts as ERROR_BAD_REQUEST. */
enum error_code error_from_token(struct span token);

/* Finds the name that a misspelt one most likely meant. Start from {.typed = ...}, offer each
 * name, and put `text`, which may be empty, at the end of the message. */
struct suggestion {
    struct span typed;
    size_t distance;
    char text[96];
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

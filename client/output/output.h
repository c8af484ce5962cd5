/* Standard output, standard error and the exit status. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

enum format { FORMAT_TEXT, FORMAT_TSV, FORMAT_JSON };

struct output {
    struct buffer text; /* for standard output */
    enum format format;
    bool has_colour;
    size_t width;  /* of the terminal */
    size_t height; /* the same; or 0 if the output is no terminal */
    enum exit_status status;
    bool has_failed;     /* standard output could not be written */
    bool has_file_too;   /* so the command goes on if the reader of standard output leaves */
    bool shows_progress; /* standard error is a terminal */
    bool has_progress;   /* a progress line is on it */
    uint64_t next_progress;
};

/* The format is text on a terminal, and else tsv, until the caller sets another. */
void output_init(struct output *output);

/* Returns false once standard output has failed. */
bool output_flush(struct output *output);

/* Flushes, frees, and returns the exit status. */
enum exit_status output_finish(struct output *output);

void output_raise(struct output *output, enum exit_status status);

/* Writes a line on standard error. */
void output_remark(struct output *output, const char *format, ...) PRINTF_LIKE(2);

/* Remarks on an error, and raises the status to its own. */
void output_error(struct output *output, const struct error *error);

/* Shows a line that the next one replaces: on a terminal only, and a few times a second. */
void output_progress(struct output *output, const char *format, ...) PRINTF_LIKE(2);

#define STYLE_PLAIN "0"
#define STYLE_BOLD "1"
#define STYLE_DIM "2"
#define STYLE_START "1;32"
#define STYLE_PATH "1;36"
#define STYLE_BAD "31"

/* Does nothing without colour. */
void output_style(struct output *output, const char *style);

void output_spaces(struct output *output, size_t count);

/* Appends text and then spaces, to fill `width` columns. */
void output_padded(struct output *output, struct span text, size_t width);

/* The same for a user's text from a reply, as it was typed; and the columns that that takes. */
void output_typed(struct output *output, struct span escaped, size_t width);
size_t output_typed_width(struct span escaped);

/* Appends a word to a paragraph that is indented by `indent`. `column` is where the line stands. */
void output_flow(struct output *output, struct span word, size_t indent, size_t *column);

/* UTF-8 text: walking it, checking it, and making it safe to show. */
#pragma once

#include "common/base/buffer.h"

enum { UTF8_INVALID = 0x110000 };

/* Whether a byte is inside a character, not at its start. */
static inline bool utf8_continues(char byte)
{
    return (byte & 0xc0) == 0x80;
}

uint32_t utf8_next_wide(struct span *rest);

/* Takes one code point from text that is not empty. A bad byte gives UTF8_INVALID. */
static inline uint32_t utf8_next(struct span *rest)
{
    assert(rest->size > 0);
    if (rest->data[0] & 0x80)
        return utf8_next_wide(rest);
    rest->size--;
    return (uint8_t)*rest->data++;
}

/* The number of code points in valid text. */
size_t utf8_length(struct span text);

/* The columns that valid text takes on a terminal. */
size_t utf8_width(struct span text);

/* The size of the longest start of `text` that is valid UTF-8 without NUL. */
size_t utf8_valid_size(struct span text);

/* The same, and also free of control characters. */
size_t utf8_printable_size(struct span text);

/* Appends `text`, with control characters and bad bytes written as \xNN. */
void utf8_add_printable(struct buffer *out, struct span text);

/* Space, tab, their Unicode kin, and the invisible characters that pasting leaves behind. */
bool utf8_is_space(uint32_t code_point);
struct span utf8_trim(struct span text);

/* Takes one line, ended by LF, CRLF or CR, from text that is not empty. */
struct span utf8_next_line(struct span *rest);

/* The line, counted from 1, that holds byte `offset`. */
size_t utf8_line_at(struct span text, size_t offset);

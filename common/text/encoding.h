/* Turns the bytes of a file that a person saved into UTF-8. They are UTF-8 already, unless they
 * start with the byte-order mark of UTF-16, or the user names another encoding. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#include <iconv.h>

/* For a stream. Start from a zeroed one. */
struct decoder {
    bool has_started;
    iconv_t converter; /* NULL for UTF-8 */
};

/* Moves the whole characters at the start of `bytes` to the end of `text`. What cannot be decoded
 * becomes a byte that encoding_check refuses, so that the message can name its line. */
void decoder_run(struct decoder *decoder, struct buffer *bytes, bool is_at_end,
                 struct buffer *text);
void decoder_free(struct decoder *decoder);

/* Fails, naming the cause and the way out, unless `line` is valid UTF-8 without NUL. */
bool encoding_check(struct span line, struct error *error);

/* Whether a file is valid UTF-8, or has the mark of UTF-16. */
bool encoding_is_unicode(struct span contents);

/* Rewrites a whole file as UTF-8 without a mark. Fails, naming the file and line, if it is not
 * text.
 */
bool encoding_decode_file(struct buffer *contents, const char *name, struct error *error);

/* The same for a file in the encoding that iconv knows by that name, if it is not NULL. */
bool encoding_convert_file(struct buffer *contents, const char *encoding, const char *name,
                           struct error *error);

/* Fails unless iconv knows the encoding. */
bool encoding_check_name(const char *encoding, struct error *error);

/* Turns the bytes of a file that a person saved into UTF-8. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

enum encoding { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

/* Tells the encoding from the first bytes of a file, and takes a byte-order mark off them. */
enum encoding encoding_detect(struct span *bytes);

/* Appends the whole characters at the start of `bytes` and takes them off. A broken surrogate
 * becomes a byte that is not valid UTF-8. */
void encoding_convert(enum encoding encoding, struct span *bytes, struct buffer *out);

/* Fails, naming the cause and the way out, unless `line` is valid UTF-8 without NUL. */
bool encoding_check(struct span line, struct error *error);

/* Rewrites a whole file as UTF-8 without a mark. Fails, naming the file and line, if it is
 * compressed or in an encoding that cannot be told for certain. */
bool encoding_decode_file(struct buffer *contents, const char *name, struct error *error);

/* The printer's fast path. A batch has a hundred "word" lines for each board, and nearly all have
 * just a score, a path and perhaps a tier. Such a line is rewritten in one pass. */
#pragma once

#include "common/base/buffer.h"

/* Each takes such lines off `lines` until it meets another, and appends them as the printer would.
 */
void word_lines_to_tsv(struct span *lines, struct buffer *out);
void word_lines_to_json(struct span *lines, struct buffer *out);

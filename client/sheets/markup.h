/* Text in SVG and HTML. */
#pragma once

#include "common/base/buffer.h"

/* Appends any bytes as the text of an element. Control characters and bad bytes become \xNN. */
void markup_add_text(struct buffer *out, struct span text);

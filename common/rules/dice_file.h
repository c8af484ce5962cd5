/* Dice from a file that has one die on each line. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/* Whether a value of `dice` can only be a file: it is not "none", a set's name, or faces. */
bool dice_name_is_file(const char *name);

/* Appends the dice as the key `dice` takes them. Of several sets with blank lines between them, it
 * takes the smallest that fills `cells`, which is 0 if the shape is not known. */
bool dice_from_file(const char *path, size_t cells, struct buffer *dice, struct error *error);

/* The same for the bytes of a file, which it decodes in place. `path` is for messages. */
bool dice_from_contents(struct buffer *contents, const char *path, size_t cells,
                        struct buffer *dice, struct error *error);

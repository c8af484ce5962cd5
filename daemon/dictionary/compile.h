/* Collected words to a compiled file, in time and memory that grow in step with them. */
#pragma once

#include "daemon/dictionary/collection.h"

/* Fills `file`, and uses up the collection, which the caller still frees. Fails if the words have
 * too many different letters, or with ERROR_TIMEOUT if the collection says to stop. */
bool compile_file(struct collection *collection, struct buffer *file, struct error *error);

/* The same, opened from memory. Returns NULL on failure. */
struct dictionary *compile_dictionary(struct collection *collection, struct error *error);

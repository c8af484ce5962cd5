/* The last step of a compile: gives each word the tier of the first list that holds it. */
#pragma once

#include "daemon/dictionary/collection.h"

/* Fills `tiers`, a section of a file that is otherwise whole, and makes the file's fingerprint
 * cover them. Returns false if the compile is stopped. */
bool tiers_write(const struct collection *collection, struct buffer *file, struct tiers *tiers);

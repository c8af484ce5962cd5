/* The English slurs and crude words of data/offensive-en.txt, which the build puts in the programs.
 * They are constant, so any thread may ask. */
#pragma once

#include "common/base/span.h"

/* All of them, in byte order, in the letters a to z, each followed by a newline. */
struct span offensive_words(void);

/* Whether `word` is one of them, byte for byte. So fold its case first. */
bool offensive_has(struct span word);

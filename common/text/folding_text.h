/* The text of keep_letters and fold_letters, to a folding and back. */
#pragma once

#include "common/text/letters.h"

/* Sets the letters that keep their accents. Commas and spaces between them are ignored. Set
 * `turkish` first. */
bool folding_keep(struct folding *folding, struct span letters, struct error *error);

/* Adds letters that match as others, from text such as "ä:ae,ö:oe". Set all else first. */
bool folding_add_folds(struct folding *folding, struct span text, struct error *error);

/* Appends the folds as folding_add_folds reads them. */
void folding_print_folds(const struct folding *folding, struct buffer *out);

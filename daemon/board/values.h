/* Which of the rules' letter values a letter has. */
#pragma once

#include "common/rules/rules.h"
#include "common/text/letters.h"

/* The letter that a value given to `letter` belongs to. Values follow a dictionary's letter case
 * but not its accent folding, which would give e the value of é. */
uint32_t values_fold_case(const struct folding *folding, uint32_t letter);

/* Fails if the rules refuse this folded letter for want of a value. */
bool values_check_letter(const struct rules *rules, const struct folding *folding, uint32_t letter,
                         struct error *error);

/* The rules of a puzzle, in sentences for a player. */
#pragma once

#include "client/output/picture.h"
#include "common/rules/rules.h"

/* Those that it can put into words. */
#define SHEET_RULES LINE_RULES

/* Each of these appends plain sentences, with a space after each. */

/* How a path may go, and what the special tiles of this board mean. */
void sheet_rules_add_moves(struct buffer *out, const struct rules *rules,
                           const struct picture *board);

/* Which words count, and what they score on this board. */
void sheet_rules_add_scoring(struct buffer *out, const struct rules *rules,
                             const struct picture *board);

/* Checks a puzzle that was made as a cover for a second answer. */
#pragma once

#include "daemon/cover/order.h"

/* The given words of `made` cover its board. Looks briefly for another cover of as many words that
 * is at least half as likely, and appends its words to `rival`, separated by commas. It finds none
 * on a board that cover_search does not take. Returns false if the workspace halted. */
bool rival_find(const struct cover_order *made, struct workspace *workspace, struct buffer *rival);

/* Divides a problem's letters into two groups, which for most languages are the vowels and the
 * consonants. A bound is tightest when the letters of a cell can stand in for one another.
 *
 * The classes of a proof are made of these groups, and its parts and its saved state are made of
 * classes. So the groups of a dictionary may never change. */
#pragma once

#include "daemon/proof/problem.h"

/* The second group may be empty. */
void letter_groups_choose(struct problem *problem);

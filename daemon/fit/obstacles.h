/* Quick proofs that words cannot fit. Finding none does not show that they can. */
#pragma once

#include "daemon/fit/puzzle.h"

/* Takes a cleared puzzle. Fails with ERROR_UNMET and the reason, or with a limit's error. */
bool obstacles_check(struct puzzle *puzzle, struct error *error);

/* Tells the processor time of a proof from a sample of its classes. */
#pragma once

#include "client/proof/plan.h"

/* Starts new classes for about this long, and prints the estimate. */
bool estimate_run(struct plan *plan, uint64_t milliseconds);

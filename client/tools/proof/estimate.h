/* Tells the processor time of a proof from a sample of its classes. */
#pragma once

#include "client/tools/proof/plan.h"

/* Samples for at most this long, and prints the estimate. Fails if that was too little for one. */
bool estimate_run(struct plan *plan, uint64_t milliseconds);

/* Estimates what a request will cost, and so the first lane in which it is worth trying.
 *
 * Searches look at the clock only now and then, so the loop's thread gets only what is sure to be
 * over in a fraction of a millisecond. What is unknown or doubtful goes to a worker. */
#pragma once

#include "daemon/verbs/request.h"

/* For a request whose dictionary and rules are resolved. It spends no time on choosing between
 * lanes that the request has already left behind. */
enum lane cost_lane(const struct request *request);

/* For compiling a list of this many bytes. */
enum lane cost_lane_to_compile(size_t bytes);

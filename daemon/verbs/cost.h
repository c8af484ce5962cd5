/* Estimates what a request will cost, and so the first lane in which it is worth trying.
 *
 * Searches look at the clock only now and then, so the loop's thread gets only what is sure to be
 * over in a fraction of a millisecond. What is unknown or doubtful goes to a worker. */
#pragma once

#include "daemon/verbs/request.h"

/* For `cost` in struct handler. */
enum lane cost_of_search(const struct request *request); /* of one given board */
enum lane cost_of_trace(const struct request *request);
enum lane cost_of_roll(const struct request *request);
enum lane cost_of_lookup(const struct request *request);

/* For compiling a list of this many bytes. */
enum lane cost_lane_to_compile(size_t bytes);

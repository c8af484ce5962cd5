/* What a proof has to do, as the daemon lists it, and the requests that do some of it. */
#pragma once

#include "client/tools/maker.h"

struct plan {
    struct maker maker;
    size_t workers;
    enum field_id goal; /* what boards are ranked by */
    bool wants_best;    /* else every board from `at_least` up */
    uint64_t at_least;
    uint64_t part, parts;

    struct buffer text;   /* of the classes and the problem */
    struct span *classes; /* in that */
    size_t class_count;
    struct span problem;
    size_t group_sizes[2];
};

/* Connects the client. Free the plan also after a failure. */
bool plan_make(struct plan *plan, struct client *client);
void plan_free(struct plan *plan);

/* Sets `at_least` to what the best board of a short `optimize` has. */
bool plan_choose_target(struct plan *plan);

/* Appends "prove" and its keys to the link's requests, for the caller to add classes. */
void plan_start_request(const struct plan *plan, uint64_t milliseconds);

/* How many boards a class has. */
double plan_count_boards(const struct plan *plan, struct span class);

/* A time in the unit that suits it, as in "3.5 hours". */
struct duration {
    char text[32];
};
struct duration duration_of(double seconds);

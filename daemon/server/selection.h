/* Chooses a request's dictionary and rules. Its keys win over its rules=, which wins over the
 * connection's defaults, which win over the configuration. */
#pragma once

#include "daemon/server/request.h"

/* Sets `lexicon` and `rules`, as far as the verb takes them. */
bool selection_resolve(struct request *request);

/* Sets `rules`, starting from those called `name` if that has data. */
bool selection_rules(struct request *request, struct span name);

/* Finds the dictionary called `name`, or the default if that has no data, and checks a fingerprint
 * that has data. */
const struct dictionary *selection_dictionary(struct request *request, struct span name,
                                              struct span fingerprint);

/* The name of the connection's default dictionary; empty if it has none. */
const char *selection_default_name(const struct context *context);

enum { FINGERPRINT_SIZE = 17 };
void selection_fingerprint(const struct dictionary *dictionary, char text[FINGERPRINT_SIZE]);

static inline struct span span_or_none(const char *text)
{
    return text ? span_of(text) : (struct span){0};
}

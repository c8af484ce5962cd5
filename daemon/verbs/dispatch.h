/* Takes a line to its verb's handler, within the request's limits. */
#pragma once

#include "daemon/verbs/handler.h"

enum { REPLY_ALWAYS_SENT = 16384 }; /* bytes; a longer one needs room within total_buffer_bytes */

/* That of VERB_UNKNOWN has only a lane. */
extern const struct handler *const handlers[NUMBER_OF_VERBS + 1];

/* A time limit below the request's own, after which it is to be tried again elsewhere. */
struct slice {
    uint64_t start, end;
    const atomic_bool *cancelled;
    size_t reply_room; /* bytes that were set aside for the reply */
};

/* Appends the whole reply to a line, and sets `code`. Returns false, and appends nothing, if the
 * request is put off for the context's `need`. */
bool dispatch_answer(struct context *context, enum verb verb, struct span line,
                     const struct slice *slice, enum error_code *code);

/* Why a session's requests have been cancelled. */
void dispatch_explain_cancel(const struct session *session, struct error *error);

/* Answers with an error a line that could not be taken in. `line` may be just its start. */
void dispatch_refuse(struct context *context, enum verb verb, struct span line,
                     const struct error *error);

/* What the daemon needs to know of a verb, beside its row in verbs.def. */
#pragma once

#include "daemon/verbs/request.h"

struct handler {
    /* Appends the reply, or fails. */
    bool (*answer)(struct request *request);
    uint32_t rules; /* those that it serves, if it takes rules; a request with another is refused */
    enum lane lane; /* where it is first tried */
    /* If there is one, it is asked once the dictionary and rules are known. It may let a lone
     * request use the loop, or send a large one past the quick lane. See cost.h. */
    enum lane (*cost)(const struct request *request);
    bool runs_alone;      /* after the connection's earlier requests, and before its later ones */
    bool needs_no_words;  /* the dictionary only says how to fold letters */
    bool resolves_itself; /* it is given no dictionary and no rules */

    /* If there is one: notes in the session that this line failed, for whatever reason. */
    void (*note_failure)(struct session *session, struct span line, enum error_code code);
};

#define VERB(ID, name, ...) extern const struct handler name##_handler;
#include "common/protocol/verbs.def"
#undef VERB

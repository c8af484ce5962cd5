/* What the daemon needs to know of a verb, beside its row in verbs.def. */
#pragma once

#include "daemon/verbs/request.h"

struct handler {
    /* Appends the reply, or fails. */
    bool (*answer)(struct request *request);
    enum lane
        lane; /* where it is first tried; cost.c may let a lone one of LANE_QUICK use the loop */
    bool runs_alone;      /* after the connection's earlier requests, and before its later ones */
    bool needs_no_words;  /* the dictionary only says how to fold letters */
    bool resolves_itself; /* it is given no dictionary and no rules */

    /* If there is one: notes in the session that this line failed, for whatever reason. */
    void (*note_failure)(struct session *session, struct span line, enum error_code code);
};

#define VERB(ID, name, ...) extern const struct handler name##_handler;
#include "common/protocol/verbs.def"
#undef VERB

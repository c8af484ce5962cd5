/* What a connection has asked the daemon to remember: its defaults and its uploads.
 *
 * Requests that change a session run alone, so any number of others may read it without a lock. */
#pragma once

#include "common/rules/rules.h"
#include "daemon/dictionary/collection.h"
#include "daemon/dictionary/lexicon.h"
#include "daemon/runtime/budget.h"

struct upload {
    struct upload *next;
    char *name;
    struct dictionary *dictionary; /* NULL until it is committed, and for good if it failed */
    size_t entries;
    size_t charged; /* against the session's budget */
};

/* Start from {.budget =  ..., .is_privileged = ...}. */
struct session {
    struct budget *budget;
    bool is_privileged;

    /* NULL or 0 where `use` has set nothing. */
    char *dictionary, *fingerprint, *extra, *ban;
    struct rules *rules;
    uint64_t timeout_milliseconds;

    /* `extra` and `ban` applied to the dictionary that was the default when they were set. It has
     * no base if there are none. */
    struct lexicon lexicon;
    size_t lexicon_bytes; /* charged to the budget */

    /* After a failure, requests must not go on with other words or rules than were meant. */
    bool dictionary_failed, rules_failed, upload_failed;

    struct upload *uploads;
    struct collection *collection; /* of the first upload, while that is open */
};

/* Takes a lexicon, or closes it and returns false if the budget has no room. */
bool session_keep_lexicon(struct session *session, struct lexicon *lexicon, size_t text_bytes);

/* Returns NULL if there is none of this name. */
struct upload *session_find_upload(const struct session *session, struct span name);

/* Puts an empty upload first, in place of any other of this name. */
struct upload *session_add_upload(struct session *session, struct span name);

/* Sets how much of the budget an upload holds. */
bool session_charge(struct session *session, struct upload *upload, size_t size);

/* Frees the collection. If the upload has no dictionary by then, it has failed. */
void session_close_upload(struct session *session);

void session_free(struct session *session);

/* What a connection has asked the daemon to remember: its defaults and its uploads.
 *
 * Requests that change a session run alone, so any number of others may read it without a lock.
 * Those may only add to its lexicons. */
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
    size_t tier_lists, tier_entries; /* the latter are among `entries` */
    size_t charged;                  /* to the session's holder */

    /* An append or commit that was put off for lack of room has done its work, and keeps it. */
    bool has_appended;
    struct dictionary *compiled;

    bool was_reclaimed;   /* it failed because its memory went to another user */
    atomic_bool was_told; /* a reply has said so */
};

/* `extra` and `ban` applied to one dictionary. */
struct kept_lexicon {
    struct kept_lexicon *next;
    struct lexicon lexicon;
};

/* Start from a zeroed one, and call holder_init. */
struct session {
    struct holder holder;
    bool is_privileged;
    /* While its requests are halted to make room for another user, the name of the limit. */
    _Atomic(const char *) halted_for;

    /* NULL or 0 where `use` has set nothing. */
    char *dictionary, *fingerprint, *extra, *ban;
    struct rules *rules;
    uint64_t timeout_milliseconds, max_tier;

    size_t change_bytes; /* of `extra` and `ban`; they are charged, as are the lexicons */
    _Atomic(struct kept_lexicon *) lexicons;

    /* After a failure, requests must not go on with other words or rules than were meant. */
    bool dictionary_failed, rules_failed, upload_failed;

    struct upload *uploads;
    struct collection *collection; /* of the first upload, while that is open */
};

static inline bool session_has_changes(const struct session *session)
{
    return session->extra || session->ban;
}

/* Returns NULL if the changes have not been compiled for this dictionary. */
const struct lexicon *session_find_lexicon(const struct session *session,
                                           const struct dictionary *base);

size_t session_lexicon_bytes(const struct lexicon *lexicon);

/* Takes a lexicon for which session_lexicon_bytes have been charged, and returns its new place. */
const struct lexicon *session_keep_lexicon(struct session *session, struct lexicon *lexicon);

/* They are compiled again when they are needed. No other request may be running. */
void session_drop_lexicons(struct session *session);

/* Frees the largest upload, which then fails, or else the lexicons. Returns false if there are
 * neither. No request may be running. */
bool session_give_way(struct session *session);

/* If there is an upload and it failed in that way, fills `error` and returns true. */
bool upload_explain_loss(struct upload *upload, struct error *error);

/* Returns NULL if there is none of this name. */
struct upload *session_find_upload(const struct session *session, struct span name);

/* Puts an empty upload first, in place of any other of this name. */
struct upload *session_add_upload(struct session *session, struct span name);

/* Gives back all but `size` bytes of what an upload was charged. */
void session_refund(struct session *session, struct upload *upload, size_t size);

/* Frees the collection. If the upload has no dictionary by then, it has failed. */
void session_close_upload(struct session *session);

void session_free(struct session *session);

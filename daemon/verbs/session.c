#include "daemon/verbs/session.h"

#include <stdlib.h>

const struct lexicon *session_find_lexicon(const struct session *session,
                                           const struct dictionary *base)
{
    for (const struct kept_lexicon *kept = session->lexicons; kept; kept = kept->next)
        if (kept->lexicon.base == base)
            return &kept->lexicon;
    return NULL;
}

size_t session_lexicon_bytes(const struct lexicon *lexicon)
{
    return lexicon->overlay ? lexicon->overlay->file.size + sizeof *lexicon->overlay +
                                  lexicon->hidden_count * sizeof *lexicon->hidden
                            : 0;
}

const struct lexicon *session_keep_lexicon(struct session *session, struct lexicon *lexicon)
{
    struct kept_lexicon *kept = allocate(1, sizeof *kept);
    *kept = (struct kept_lexicon){session->lexicons, *lexicon};
    for (;;) {
        const struct lexicon *twin = session_find_lexicon(session, lexicon->base);
        if (twin) { /* another request compiled it at the same time */
            holder_give_back(&session->holder, session_lexicon_bytes(lexicon));
            lexicon_close(lexicon);
            free(kept);
            return twin;
        }
        if (atomic_compare_exchange_weak(&session->lexicons, &kept->next, kept))
            return &kept->lexicon;
    }
}

void session_drop_lexicons(struct session *session)
{
    for (struct kept_lexicon *kept; (kept = session->lexicons); free(kept)) {
        session->lexicons = kept->next;
        holder_give_back(&session->holder, session_lexicon_bytes(&kept->lexicon));
        lexicon_close(&kept->lexicon);
    }
}

struct upload *session_find_upload(const struct session *session, struct span name)
{
    struct upload *upload = session->uploads;
    while (upload && !span_is(name, upload->name))
        upload = upload->next;
    return upload;
}

void session_refund(struct session *session, struct upload *upload, size_t size)
{
    assert(size <= upload->charged);
    holder_give_back(&session->holder, upload->charged - size);
    upload->charged = size;
}

static void empty_upload(struct session *session, struct upload *upload)
{
    /* Its memory is no longer counted, so no lexicon may keep it. */
    if (session_find_lexicon(session, upload->dictionary))
        session_drop_lexicons(session);
    session_refund(session, upload, 0);
    dictionary_release(upload->dictionary);
    dictionary_release(upload->compiled);
    upload->dictionary = upload->compiled = NULL;
    upload->entries = 0;
}

static void remove_upload(struct session *session, struct upload *upload)
{
    struct upload **link = &session->uploads;
    while (*link != upload)
        link = &(*link)->next;
    *link = upload->next;
    empty_upload(session, upload);
    free(upload->name);
    free(upload);
}

struct upload *session_add_upload(struct session *session, struct span name)
{
    struct upload *earlier = session_find_upload(session, name);
    if (earlier)
        remove_upload(session, earlier);
    struct upload *upload = allocate(1, sizeof *upload);
    upload->name = span_duplicate(name);
    upload->next = session->uploads;
    session->uploads = upload;
    return upload;
}

void session_close_upload(struct session *session)
{
    if (!session->collection)
        return;
    collection_free(session->collection);
    free(session->collection);
    session->collection = NULL;
    session->upload_failed = !session->uploads->dictionary;
    if (session->upload_failed)
        empty_upload(session, session->uploads);
}

bool session_give_way(struct session *session)
{
    struct upload *largest = NULL;
    for (struct upload *upload = session->uploads; upload; upload = upload->next)
        if (upload->charged > (largest ? largest->charged : 0))
            largest = upload;
    if (!largest) {
        const bool has_lexicons = session->lexicons;
        session_drop_lexicons(session);
        return has_lexicons;
    }
    if (largest == session->uploads)
        session_close_upload(session);
    empty_upload(session, largest);
    largest->was_reclaimed = true;
    return true;
}

/* Only the first reply says `busy`, since trying the same request again cannot help. */
bool upload_explain_loss(struct upload *upload, struct error *error)
{
    if (!upload || !upload->was_reclaimed)
        return false;
    error_format(error, atomic_exchange(&upload->was_told, true) ? ERROR_UPLOAD_FAILED : ERROR_BUSY,
                 "the upload of \"%s\" was dropped: " GAVE_WAY, upload->name,
                 resource_limit_name(RESOURCE_REQUEST_MEMORY));
    return true;
}

void session_free(struct session *session)
{
    session_close_upload(session);
    while (session->uploads)
        remove_upload(session, session->uploads);
    session_drop_lexicons(session);
    holder_give_back(&session->holder, session->change_bytes);
    free(session->dictionary);
    free(session->fingerprint);
    free(session->extra);
    free(session->ban);
    free(session->rules);
}

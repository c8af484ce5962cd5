#include "daemon/server/session.h"

#include <stdlib.h>

bool session_keep_lexicon(struct session *session, struct lexicon *lexicon, size_t text_bytes)
{
    const struct dictionary *overlay = lexicon->overlay;
    size_t bytes = overlay ? text_bytes + overlay->file.size + sizeof *overlay : 0;
    if (bytes && !quota_take(session->quota, bytes)) {
        lexicon_close(lexicon);
        return false;
    }
    quota_give_back(session->quota, session->lexicon_bytes);
    lexicon_close(&session->lexicon);
    session->lexicon = *lexicon;
    session->lexicon_words = lexicon->base->words;
    session->lexicon_fingerprint = lexicon->base->fingerprint;
    session->lexicon_bytes = bytes;
    return true;
}

const struct lexicon *session_lexicon(const struct session *session,
                                      const struct dictionary *dictionary)
{
    bool is_same = session->lexicon.base == dictionary &&
                   session->lexicon_words == dictionary->words &&
                   session->lexicon_fingerprint == dictionary->fingerprint;
    return is_same ? &session->lexicon : NULL;
}

struct upload *session_find_upload(const struct session *session, struct span name)
{
    struct upload *upload = session->uploads;
    while (upload && !span_is(name, upload->name))
        upload = upload->next;
    return upload;
}

bool session_charge(struct session *session, struct upload *upload, size_t size)
{
    if (size < upload->charged)
        quota_give_back(session->quota, upload->charged - size);
    else if (!quota_take(session->quota, size - upload->charged))
        return false;
    upload->charged = size;
    return true;
}

static void remove_upload(struct session *session, struct upload *upload)
{
    struct upload **link = &session->uploads;
    while (*link != upload)
        link = &(*link)->next;
    *link = upload->next;
    session_charge(session, upload, 0);
    dictionary_free(upload->dictionary);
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
    if (session->upload_failed) {
        session_charge(session, session->uploads, 0);
        session->uploads->entries = 0;
    }
}

void session_free(struct session *session)
{
    session_close_upload(session);
    while (session->uploads)
        remove_upload(session, session->uploads);
    quota_give_back(session->quota, session->lexicon_bytes);
    lexicon_close(&session->lexicon);
    free(session->dictionary);
    free(session->fingerprint);
    free(session->extra);
    free(session->ban);
    free(session->rules);
}

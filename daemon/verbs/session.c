#include "daemon/verbs/session.h"

#include <stdlib.h>

static void drop_lexicon(struct session *session)
{
    budget_give_back(session->budget, RESOURCE_REQUEST_MEMORY, session->lexicon_bytes);
    session->lexicon_bytes = 0;
    lexicon_close(&session->lexicon);
}

bool session_keep_lexicon(struct session *session, struct lexicon *lexicon, size_t text_bytes)
{
    const struct dictionary *overlay = lexicon->overlay;
    size_t bytes = overlay ? text_bytes + overlay->file.size + sizeof *overlay : 0;
    bool fits = !bytes || budget_take(session->budget, RESOURCE_REQUEST_MEMORY, bytes);
    /* With no changes, keeping it would only keep its dictionary past a reload. */
    if (!fits || !overlay)
        lexicon_close(lexicon);
    if (!fits)
        return false;
    drop_lexicon(session);
    session->lexicon = *lexicon;
    session->lexicon_bytes = bytes;
    return true;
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
        budget_give_back(session->budget, RESOURCE_REQUEST_MEMORY, upload->charged - size);
    else if (!budget_take(session->budget, RESOURCE_REQUEST_MEMORY, size - upload->charged))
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
    /* Its memory is no longer counted, so the lexicon must not keep it. */
    if (session->lexicon.base == upload->dictionary)
        lexicon_close(&session->lexicon);
    dictionary_release(upload->dictionary);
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
    drop_lexicon(session);
    free(session->dictionary);
    free(session->fingerprint);
    free(session->extra);
    free(session->ban);
    free(session->rules);
}

/* upload, append and commit: a dictionary of the connection's own. */
#include "common/base/utf8.h"
#include "daemon/dictionary/compile.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/resolve.h"

#include <inttypes.h>

enum {
    UPLOADS_MAX = 32,
    BYTES_TO_COLLECT = 3, /* for each byte of a line, unless folding makes its words longer */
    BYTES_TO_COMPILE = 8, /* at the peak, for each byte of the collection */
};

static bool has_room_for(const struct session *session, struct span name)
{
    size_t count = 0;
    for (const struct upload *upload = session->uploads; upload; upload = upload->next)
        count++;
    return count < UPLOADS_MAX || session_find_upload(session, name);
}

/* The name is spoilt too, so that it does not lead to an earlier dictionary of that name. */
static void note_failure(struct session *session, struct span line, enum error_code code)
{
    (void)code;
    struct span name;
    session_close_upload(session);
    wire_next(&line, &name);
    if (wire_next_argument(&line, &name) && wire_is_name(name) && has_room_for(session, name))
        session_add_upload(session, name);
    session->upload_failed = true;
}

/* Whether a list option has a bearing on folding, which shows in what it does to the defaults. A
 * switch is tried both ways, so that it counts even when it is given its default. */
static bool sets_folding(const struct request *request, enum key_id id)
{
    static const struct list_options defaults;
    struct list_options options = defaults;
    struct error ignored;
    const bool is_switch = key_table[id].type == TYPE_BOOLEAN;
    list_options_set(&options, id, is_switch ? span_of("true") : request_text(request, id),
                     &ignored);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): one is a copy of the other */
    return memcmp(&options.folding, &defaults.folding, sizeof options.folding) != 0;
}

static bool copy_folding(struct request *request, struct folding *folding)
{
    struct span name = request_text(request, KEY_FOLD_LIKE);
    const struct dictionary *model = name.size ? resolve_dictionary(request, name, (struct span){0})
                                               : resolve_base(request, true);
    if (model)
        *folding = model->folding;
    return model;
}

static bool read_options(struct request *request, struct list_options *options)
{
    const bool copies_folding = request_has(request, KEY_FOLD_LIKE);
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        if (!request_has(request, id) || !key_is_list_option(&key_table[id]))
            continue;
        if (copies_folding && sets_folding(request, id))
            return FAIL(request->error, ERROR_BAD_REQUEST, "give fold_like or %s, not both",
                        key_table[id].name);
        if (!list_options_set(options, id, request_text(request, id), request->error))
            return false;
    }
    return !copies_folding || copy_folding(request, &options->folding);
}

static bool answer_upload(struct request *request)
{
    struct session *session = request->context->session;
    struct list_options options = {0};
    if (!wire_is_name(request->first))
        return FAIL(request->error, ERROR_BAD_VALUE, WIRE_NAME_RULE);
    if (!has_room_for(session, request->first))
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "more than the limit of %d uploads on one connection", UPLOADS_MAX);
    const uint64_t tier_lists = request_number(request, KEY_UPLOAD_TIERS);
    if (!tier_lists_check(tier_lists, request->error) || !read_options(request, &options))
        return false;
    session_close_upload(session);
    session_add_upload(session, request->first);
    session->collection = allocate(1, sizeof *session->collection);
    session->collection->options = options;
    session->uploads->tier_lists = tier_lists; /* each is opened when it can be charged for */
    buffer_add_text(request->out, "ok");
    return request_end(request);
}

static bool check_open(struct request *request)
{
    const struct session *session = request->context->session;
    if (!session->collection && !upload_explain_loss(session->uploads, request->error))
        error_format(request->error, ERROR_UPLOAD_FAILED,
                     "no upload is open; it has failed, or was not started");
    return session->collection;
}

static bool charge(struct request *request, size_t size)
{
    struct session *session = request->context->session;
    const struct limits *limits = request->limits;
    size_t held = size;
    for (const struct upload *upload = session->uploads->next; upload; upload = upload->next)
        held += upload->charged;
    if (held > limits->request_bytes || held > limits->total_request_bytes)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "this connection's uploads need more memory than the limit %s",
                    held > limits->request_bytes ? "request_bytes" : "total_request_bytes");
    struct upload *upload = session->uploads;
    if (size <= upload->charged)
        session_refund(session, upload, size);
    else if (!workspace_charge_lasting(request->context->workspace, size - upload->charged))
        return request_halted(request);
    upload->charged = size;
    return true;
}

/* The client escapes what a request cannot hold, such as a space. Such an entry is no word, and is
 * counted by what it held. */
static void add_word(struct collection *list, struct span word)
{
    if (!span_has(word, '%')) {
        collection_add(list, word, false);
        return;
    }
    struct buffer typed = {0};
    wire_add_unescaped(&typed, word);
    const struct span text = buffer_span(&typed);
    const enum flaw flaw = utf8_valid_size(text) == text.size
                               ? letters_normalize(&list->options.folding, text, &list->forms)
                               : FLAW_NONE;
    collection_count_skip(list, (enum skip)(flaw ? flaw : FLAW_SYMBOL), flaw ? text : word);
    buffer_free(&typed);
}

static bool add_words(struct request *request)
{
    struct session *session = request->context->session;
    const uint64_t tier = request_number(request, KEY_APPEND_TIER);
    if (tier > session->uploads->tier_lists)
        return FAIL(request->error, ERROR_BAD_VALUE,
                    "tier=%" PRIu64 " is past the upload's tiers=%zu", tier,
                    session->uploads->tier_lists);
    collection_open_tiers(session->collection, tier);
    struct collection *list = tier ? &session->collection->tiers[tier - 1] : session->collection;
    session->uploads->tier_entries += tier ? request->argument_count : 0;
    size_t entries = session->uploads->entries += request->argument_count;
    for (const struct upload *upload = session->uploads->next; upload; upload = upload->next)
        entries += upload->entries;
    if (entries > request->limits->upload_words)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "this connection's uploads pass the limit upload_words (%" PRIu64 ")",
                    request->limits->upload_words);
    if (!buffer_try_reserve(&list->entries, request->words.size * BYTES_TO_COLLECT))
        return FAIL_NO_MEMORY(request->error);
    size_t count = 0;
    for (struct span rest = request->words, word; wire_next_argument(&rest, &word);) {
        if (++count % 1024 == 0 && !workspace_is_wanted(request->context->workspace))
            return request_halted(request);
        add_word(list, word);
    }
    return true;
}

static size_t bytes_needed(const struct collection *collection)
{
    size_t bytes = collection->entries.size * BYTES_TO_COMPILE;
    for (size_t i = 0; i < collection->tier_lists; i++)
        bytes += sizeof *collection + collection->tiers[i].entries.capacity;
    return bytes;
}

static bool answer_append(struct request *request)
{
    struct session *session = request->context->session;
    if (!check_open(request) || (!session->uploads->has_appended && !add_words(request)))
        return false;
    session->uploads->has_appended = true;
    if (!charge(request, bytes_needed(session->collection)))
        return false;
    session->uploads->has_appended = false;
    buffer_add_text(request->out, "ok");
    return request_end(request);
}

/* Sets the counts anew each time, since a commit that is put off runs again. */
static bool read_omissions(struct request *request, struct collection *collection)
{
    for (size_t reason = FIRST_OMISSION; reason < SKIP_COUNT; reason++)
        collection->skipped[reason].count = 0;
    for (struct span rest = request_text(request, KEY_OMITTED), item;
         wire_next_item(&rest, &item);) {
        const enum skip reason = skip_from_token(span_cut(&item, ':'));
        uint64_t count = 0;
        if (reason < FIRST_OMISSION || !span_to_number(item, &count) || count > WORDLIST_BYTES_MAX)
            return FAIL(request->error, ERROR_BAD_VALUE,
                        "omitted takes counts of title, header and note, as header:1,note:30");
        collection->skipped[reason].count += count;
    }
    return true;
}

static bool answer_commit(struct request *request)
{
    struct session *session = request->context->session;
    if (!check_open(request) || !read_omissions(request, session->collection))
        return false;
    struct upload *upload = session->uploads;
    uint64_t count = request_number_or(request, KEY_UPLOAD_COUNT, upload->entries);
    if (count != upload->entries)
        return FAIL(request->error, ERROR_UPLOAD_FAILED, "%zu words arrived, not %" PRIu64,
                    upload->entries, count);
    size_t skipped = upload->entries - upload->tier_entries - session->collection->kept;
    collection_open_tiers(session->collection, upload->tier_lists);
    session->collection->may_go_on = workspace_is_wanted;
    session->collection->argument = request->context->workspace;
    if (!upload->compiled && collection_check(session->collection, request->error))
        upload->compiled = compile_dictionary(session->collection, request->error);
    struct dictionary *dictionary = upload->compiled;
    if (!dictionary || !charge(request, dictionary->file.size + sizeof *dictionary))
        return false;
    upload->dictionary = dictionary;
    upload->compiled = NULL;
    session_close_upload(session);

    char fingerprint[FINGERPRINT_SIZE];
    dictionary_fingerprint(dictionary, fingerprint);
    reply_add_tier_sizes(request->out, upload->name, dictionary);
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_WORDS, dictionary->word_count);
    wire_add_number(request->out, FIELD_SKIPPED, skipped);
    wire_add_field(request->out, FIELD_FINGERPRINT, span_of(fingerprint));
    return request_end(request);
}

const struct handler upload_handler = {answer_upload, .lane = LANE_LOOP, .runs_alone = true,
                                       .note_failure = note_failure};
const struct handler append_handler = {answer_append, .lane = LANE_QUICK, .runs_alone = true};
const struct handler commit_handler = {answer_commit, .lane = LANE_LONG, .runs_alone = true};

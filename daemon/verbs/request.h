/* One request, as its handler sees it. Nothing here knows of sockets or threads. */
#pragma once

#include "common/protocol/wire.h"
#include "daemon/config/catalog.h"
#include "daemon/search/solution.h"
#include "daemon/verbs/session.h"
#include "daemon/verbs/stats.h"

/* Where a request runs. One that proves slow moves on to the next. */
enum lane {
    LANE_LOOP, /* on the event loop's own thread */
    LANE_QUICK,
    LANE_LONG,
    LANE_RELOAD, /* on the thread that reloads */
};

/* What a request that was put off needs before it is run again. */
struct need {
    enum lane lane;
    enum resource resource;
    size_t amount; /* of room for that; 0 if it needs only another lane */
};

/* What a run of requests shares. Set the first six fields, and zero the rest. */
struct context {
    const struct catalog *catalog;
    struct session *session;
    const struct stats *stats;
    struct workspace *workspace;
    struct buffer *out;
    enum lane lane;

    struct need need;       /* of the last request */
    struct lexicon plain;   /* for a session with no changes; it holds no reference */
    struct lexicon changes; /* a request's own extra and banned words, while it runs */
    struct lexicon limited; /* a borrowed copy of another, with a max_tier */
    struct word_forms forms;
};

void context_free(struct context *context);

struct request {
    enum verb verb;
    struct span words; /* everything after the verb */
    struct span first; /* argument */
    size_t argument_count;
    bool has_key[NUMBER_OF_KEYS];
    bool has_rule_keys;
    struct key_value {
        struct span text;
        uint64_t number;
    } values[NUMBER_OF_KEYS]; /* of the keys that it has */

    struct context *context;
    struct buffer *out;
    struct error *error;
    const struct limits *limits;
    const struct lexicon *lexicon; /* if the verb takes a dictionary */
    const struct rules *rules;     /* if it takes rules */
    struct rules own_rules;
};

/* Splits a line of `verb` into arguments and keys, and checks them against the tables. */
bool request_parse(struct request *request, struct context *context, enum verb verb,
                   struct span line, struct error *error);

static inline bool request_has(const struct request *request, enum key_id id)
{
    return request->has_key[id];
}

/* Its `data` is NULL if the key is not given. */
static inline struct span request_text(const struct request *request, enum key_id id)
{
    return request->has_key[id] ? request->values[id].text : (struct span){0};
}

/* What key_parse made of a key, or else `fallback`. */
static inline uint64_t request_number_or(const struct request *request, enum key_id id,
                                         uint64_t fallback)
{
    assert(key_table[id].type < TYPE_TEXT);
    return request->has_key[id] ? request->values[id].number : fallback;
}

/* The same, with the table's default. */
static inline uint64_t request_number(const struct request *request, enum key_id id)
{
    return request_number_or(request, id, key_table[id].initial);
}

/* The time that the request may take. Fails if it asks for more than its user may have. */
bool request_timeout(struct request *request, uint64_t *milliseconds);

/* Fails, so that the request is run again in `lane`, unless it is there or in a later one. */
bool request_needs_lane(struct request *request, enum lane lane);

/* The arguments and keys that follow the first argument. */
struct span request_rest(const struct request *request);

/* Copies text into the workspace, where it lasts as long as the request. */
bool request_keep_text(struct request *request, const struct buffer *text, struct span *kept);

/* Fails with the limit that the workspace hit. */
bool request_halted(struct request *request);

/* Halts the workspace for this reason, and fails likewise. */
bool request_halt(struct request *request, enum halt halt);

/* Ends a reply whose "ok" and fields are written. Returns true. */
bool request_end(struct request *request);

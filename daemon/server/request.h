/* One request, from its line to its reply. Nothing here knows of sockets or threads. */
#pragma once

#include "common/wire.h"
#include "daemon/catalog.h"
#include "daemon/search/solution.h"
#include "daemon/server/session.h"
#include "daemon/server/stats.h"

/* What a run of requests shares. Set the first five fields, and zero the rest. */
struct context {
    const struct catalog *catalog;
    struct session *session;
    struct stats *stats;
    struct workspace *workspace;
    struct buffer *out;

    struct lexicon lexicon; /* kept while the dictionary and the session stay the same */
    struct word_forms forms;
};

void context_free(struct context *context);

enum {
    REQUEST_FIELDS_MAX = 48,
    REPLY_ALWAYS_SENT = 16384, /* bytes; a longer one needs room within total_buffer_bytes */
};

struct request {
    const struct verb *verb;
    struct span words; /* everything after the verb */
    struct span first; /* argument */
    size_t argument_count;
    struct field {
        struct span key, value;
    } fields[REQUEST_FIELDS_MAX];
    size_t field_count;

    struct context *context;
    struct buffer *out;
    struct error *error;
    const struct limits *limits;
    const struct lexicon *lexicon; /* if the verb takes a dictionary */
    const struct rules *rules;     /* if it takes rules */
    struct rules own_rules;
};

/* A time limit below the request's own, after which it is to be tried again elsewhere. */
struct slice {
    uint64_t start, end;
    const atomic_bool *cancelled;
};

/* Appends the whole reply to a line, and sets `code`. Returns false, and appends nothing, if the
 * slice ended first. */
bool request_answer(struct context *context, const struct verb *verb, struct span line,
                    const struct slice *slice, enum error_code *code);

/* Answers with an error a line that could not be taken in. `line` may be just its start. */
void request_refuse(struct context *context, const struct verb *verb, struct span line,
                    const struct error *error);

/* For handlers. A missing key leaves the result as it was. */
struct span request_value(const struct request *request, const char *key);
bool request_number(struct request *request, const char *key, uint64_t least, uint64_t most,
                    uint64_t *number);
bool request_boolean(struct request *request, const char *key, bool *boolean);
/* `choices` are parted by commas; the result is a place among them. */
bool request_choice(struct request *request, const char *key, const char *choices, size_t *choice);
bool request_timeout(struct request *request, uint64_t *milliseconds);

/* Parses the first argument. */
bool request_board(struct request *request, struct board *board);

/* The arguments and fields that follow the first argument. */
struct span request_rest(const struct request *request);

/* Fails with the limit that the workspace hit. */
bool request_halted(struct request *request);

/* Ends a reply whose "ok" and fields are written. Returns true. */
bool request_end(struct request *request);

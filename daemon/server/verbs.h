/* The table of verbs, from which parsing, checking, scheduling and help all come. */
#pragma once

#include "daemon/server/request.h"

enum takes {
    TAKES_DICTIONARY = 1,   /* dict, fingerprint and timeout */
    TAKES_RULES = 2,        /* rules and every rule key */
    TAKES_BOARD = 4,        /* so its line may be long */
    TAKES_NO_WORDS = 8,     /* the dictionary only says how to fold letters */
    TAKES_AS_DEFAULTS = 16, /* the handler itself looks at those keys */
};

/* Where a request is first tried. One that proves slow moves on to the next. */
enum pace {
    PACE_INSTANT, /* on the loop's thread */
    PACE_QUICK,
    PACE_LONG,
    PACE_RELOAD, /* on the thread that reloads */
};

struct verb {
    const char *name;
    const char *arguments; /* for help */
    size_t least, most;    /* arguments */
    const char *keys;      /* its own, parted by commas */
    unsigned takes;
    enum pace pace;
    bool runs_alone; /* after the connection's earlier requests, and before its later ones */
    const char *summary;

    /* Appends the reply, or fails. */
    bool (*handle)(struct request *request);
    /* If there is one: notes in the session that this line failed, for whatever reason. */
    void (*fail)(struct session *session, struct span line, enum error_code code);
};

extern const struct verb verbs[];
extern const size_t verb_count;

/* The verb that a line starts with, or NULL. */
const struct verb *verb_of(struct span line);

/* Fills `error` for a word that is no verb, and returns false. */
bool verb_refuse(struct span word, struct error *error);

/* Start from a zeroed one. */
struct key_cursor {
    size_t shared, rule;
    struct span own;
};

/* Gives each key that a verb takes, and then an empty span. */
struct span verb_next_key(const struct verb *verb, struct key_cursor *cursor);

bool verb_check_key(const struct verb *verb, struct span key, struct error *error);

/* verbs_search.c */
bool handle_solve(struct request *request);
bool handle_score(struct request *request);
bool handle_summary(struct request *request);
bool handle_find(struct request *request);
bool handle_paths(struct request *request);

/* verbs_words.c */
bool handle_lookup(struct request *request);
bool handle_dicts(struct request *request);

/* verbs_game.c */
bool handle_check(struct request *request);
bool handle_roll(struct request *request);
bool handle_optimize(struct request *request);

/* verbs_session.c */
bool handle_use(struct request *request);
bool handle_upload(struct request *request);
bool handle_append(struct request *request);
bool handle_commit(struct request *request);
void fail_use(struct session *session, struct span line, enum error_code code);
void fail_upload(struct session *session, struct span line, enum error_code code);

/* verbs_daemon.c */
bool handle_ping(struct request *request);
bool handle_version(struct request *request);
bool handle_help(struct request *request);
bool handle_rules(struct request *request);
bool handle_stats(struct request *request);
bool handle_reload(struct request *request);

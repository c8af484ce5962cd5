/* What each user holds, the most that all may hold together, and who gives way to whom.
 *
 * A user who is alone may hold everything. One who lacks room gets it from the user who holds most,
 * if that is more than the asker would then hold. This module only decides; the server takes.
 *
 * Any thread may use it, but only the loop's opens accounts and asks who gives way. */
#pragma once

#include "common/base/reserve.h"
#include "daemon/runtime/fair_queue.h"

#include <pthread.h>
#include <sys/types.h>

enum resource {
    RESOURCE_CONNECTIONS,
    RESOURCE_BUFFERS,        /* bytes of lines not yet answered, and of replies not yet sent */
    RESOURCE_REQUEST_MEMORY, /* bytes of running requests, uploads, bans and extra words */
    RESOURCE_QUICK_JOBS,     /* running, or waiting for a thread; they have no limit */
    RESOURCE_LONG_JOBS,      /* likewise */
    NUMBER_OF_RESOURCES
};

/* What users queue for. */
enum queue { QUEUE_QUICK_THREAD, QUEUE_LONG_THREAD, QUEUE_TURN, NUMBER_OF_QUEUES };

/* Root and the owner get this many connections even from users who hold fewer. */
enum { PRIVILEGED_CONNECTIONS = 16 };

/* One user id. It lasts at least as long as it holds a connection. */
struct account {
    struct account *next;
    struct budget *budget;
    uid_t user;
    bool is_privileged; /* root, or the daemon's owner */
    atomic_size_t held[NUMBER_OF_RESOURCES];
    atomic_size_t refused;   /* how often it lacked room and got none */
    atomic_size_t reclaimed; /* how often it had to give way */
    struct fair_user queues[NUMBER_OF_QUEUES];

    /* Only the loop's thread touches these. */
    uint64_t last_logged[NUMBER_OF_RESOURCES], last_drop_logged;
    uint64_t loop_round, loop_time; /* the time that its requests have taken in that round */
};

/* One connection's part of an account. */
struct holder {
    struct account *account;
    atomic_size_t request_bytes;
    struct fair_flow flows[NUMBER_OF_QUEUES];
};

struct budget {
    uint32_t workers; /* how many searches run at once in each lane */
    atomic_size_t held[NUMBER_OF_RESOURCES];
    atomic_size_t limits[NUMBER_OF_RESOURCES];
    atomic_size_t scratch_bytes, threads; /* which belong to no user */

    pthread_mutex_t lock; /* for other threads to read `accounts`, and the loop's to change it */
    struct account *accounts;
};

/* Starts with no limits. */
void budget_init(struct budget *budget, uint32_t workers);
void budget_free(struct budget *budget);

/* Finds or makes a user's account. This may close another that holds no connection. */
struct account *budget_open_account(struct budget *budget, uid_t user, bool is_privileged);

/* The user who holds most, apart from `except`; NULL if nobody else holds any. */
struct account *budget_largest(const struct budget *budget, enum resource resource,
                               const struct account *except);

/* The user who must give way so that `asker` can have `amount` more, or NULL if nobody must. */
struct account *account_find_donor(const struct account *asker, enum resource resource,
                                   size_t amount);

/* Whether there is room for `amount` more, or else somebody who must give way. */
bool account_may_have(const struct account *asker, enum resource resource, size_t amount);

/* Whether a user has more jobs than there are workers while another user is connected. */
bool account_crowds_others(const struct account *account);

/* Counts `amount`, even past the limit. */
void account_add(struct account *account, enum resource resource, size_t amount);
void account_give_back(struct account *account, enum resource resource, size_t amount);

void holder_init(struct holder *holder, struct account *account);

/* These count request memory. holder_take takes nothing, and returns false, if that would pass the
 * limit. */
bool holder_take(struct holder *holder, size_t bytes);
void holder_add(struct holder *holder, size_t bytes);
void holder_give_back(struct holder *holder, size_t bytes);

/* The limit's name in the configuration. */
const char *resource_limit_name(enum resource resource);

/* For a user who had to give way. It takes the limit's name. */
#define GAVE_WAY "another user needs room within the limit %s, of which your user holds the most"

static inline size_t budget_held(const struct budget *budget, enum resource resource)
{
    return atomic_load(&budget->held[resource]);
}

static inline size_t budget_limit(const struct budget *budget, enum resource resource)
{
    return atomic_load(&budget->limits[resource]);
}

static inline bool budget_has_room(const struct budget *budget, enum resource resource,
                                   size_t amount)
{
    return budget_held(budget, resource) + amount <= budget_limit(budget, resource);
}

static inline bool budget_is_exceeded(const struct budget *budget, enum resource resource)
{
    return !budget_has_room(budget, resource, 0);
}

/* Whether connections must make do with the least input and output that lets them go on. */
static inline bool budget_lacks_buffers(const struct budget *budget)
{
    return budget_is_exceeded(budget, RESOURCE_BUFFERS) || !reserve_is_whole();
}

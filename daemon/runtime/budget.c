#include "daemon/runtime/budget.h"

#include <stdlib.h>

enum { IDLE_ACCOUNTS_MAX = 64 }; /* kept for their counts of refusals */

void budget_init(struct budget *budget, uint32_t workers)
{
    *budget = (struct budget){.workers = workers};
    for (size_t i = 0; i < NUMBER_OF_RESOURCES; i++)
        budget->limits[i] = SIZE_MAX;
    pthread_mutex_init(&budget->lock, NULL);
}

void budget_free(struct budget *budget)
{
    for (struct account *account; (account = budget->accounts); free(account))
        budget->accounts = account->next;
    pthread_mutex_destroy(&budget->lock);
}

static size_t setbacks(const struct account *account)
{
    return account->refused + account->reclaimed;
}

/* If there are too many accounts with no connection, closes the one that has least to tell. */
static void close_idle_account(struct budget *budget)
{
    struct account **least = NULL;
    size_t idle = 0;
    for (struct account **link = &budget->accounts; *link; link = &(*link)->next) {
        if ((*link)->held[RESOURCE_CONNECTIONS])
            continue;
        idle++;
        if (!least || setbacks(*link) <= setbacks(*least))
            least = link;
    }
    if (!least || idle < IDLE_ACCOUNTS_MAX)
        return;
    struct account *account = *least;
    *least = account->next;
    free(account);
}

struct account *budget_open_account(struct budget *budget, uid_t user, bool is_privileged)
{
    for (struct account *account = budget->accounts; account; account = account->next)
        if (account->user == user)
            return account;
    struct account *account = allocate(1, sizeof *account);
    *account = (struct account){.budget = budget, .user = user, .is_privileged = is_privileged};
    pthread_mutex_lock(&budget->lock);
    close_idle_account(budget);
    account->next = budget->accounts;
    budget->accounts = account;
    pthread_mutex_unlock(&budget->lock);
    return account;
}

struct account *budget_largest(const struct budget *budget, enum resource resource,
                               const struct account *except)
{
    struct account *largest = NULL;
    size_t most = 0;
    for (struct account *account = budget->accounts; account; account = account->next) {
        const size_t held = account->held[resource];
        if (account != except && held > most) {
            largest = account;
            most = held;
        }
    }
    return largest;
}

struct account *account_find_donor(const struct account *asker, enum resource resource,
                                   size_t amount)
{
    struct account *largest = budget_largest(asker->budget, resource, asker);
    const size_t would_hold = asker->held[resource] + amount;
    if (resource == RESOURCE_CONNECTIONS && asker->is_privileged &&
        would_hold <= PRIVILEGED_CONNECTIONS)
        return largest;
    return largest && largest->held[resource] > would_hold ? largest : NULL;
}

bool account_may_have(const struct account *asker, enum resource resource, size_t amount)
{
    return budget_has_room(asker->budget, resource, amount) ||
           account_find_donor(asker, resource, amount);
}

bool account_crowds_others(const struct account *account)
{
    return account->held[RESOURCE_CONNECTIONS] <
               budget_held(account->budget, RESOURCE_CONNECTIONS) &&
           account->held[RESOURCE_QUICK_JOBS] + account->held[RESOURCE_LONG_JOBS] >
               account->budget->workers;
}

void account_add(struct account *account, enum resource resource, size_t amount)
{
    if (amount == 0)
        return;
    account->budget->held[resource] += amount;
    account->held[resource] += amount;
}

void account_give_back(struct account *account, enum resource resource, size_t amount)
{
    if (amount == 0)
        return;
    assert(account->held[resource] >= amount);
    account->held[resource] -= amount;
    account->budget->held[resource] -= amount;
}

void holder_init(struct holder *holder, struct account *account)
{
    *holder = (struct holder){.account = account};
    for (size_t i = 0; i < NUMBER_OF_QUEUES; i++)
        holder->flows[i].user = &account->queues[i];
}

/* The total never passes the limit even for a moment, since the loop would take that for a lack. */
bool holder_take(struct holder *holder, size_t bytes)
{
    struct budget *budget = holder->account->budget;
    const size_t limit = budget_limit(budget, RESOURCE_REQUEST_MEMORY);
    size_t held = budget_held(budget, RESOURCE_REQUEST_MEMORY);
    if (bytes == 0)
        return true;
    do {
        if (held > limit || bytes > limit - held)
            return false;
    } while (
        !atomic_compare_exchange_weak(&budget->held[RESOURCE_REQUEST_MEMORY], &held, held + bytes));
    holder->account->held[RESOURCE_REQUEST_MEMORY] += bytes;
    holder->request_bytes += bytes;
    return true;
}

void holder_add(struct holder *holder, size_t bytes)
{
    account_add(holder->account, RESOURCE_REQUEST_MEMORY, bytes);
    holder->request_bytes += bytes;
}

void holder_give_back(struct holder *holder, size_t bytes)
{
    if (bytes == 0)
        return;
    holder->request_bytes -= bytes;
    account_give_back(holder->account, RESOURCE_REQUEST_MEMORY, bytes);
}

const char *resource_limit_name(enum resource resource)
{
    static const char *const names[] = {[RESOURCE_CONNECTIONS] = "connections",
                                        [RESOURCE_BUFFERS] = "total_buffer_bytes",
                                        [RESOURCE_REQUEST_MEMORY] = "total_request_bytes"};
    assert(resource < COUNT_OF(names));
    return names[resource];
}

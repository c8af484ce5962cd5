#include "daemon/runtime/budget.h"

void budget_init(struct budget *budget, uint32_t workers)
{
    *budget = (struct budget){.workers = workers};
    for (size_t i = 0; i < NUMBER_OF_RESOURCES; i++)
        budget->limits[i] = SIZE_MAX;
}

bool budget_take(struct budget *budget, enum resource resource, size_t amount)
{
    if (atomic_fetch_add(&budget->held[resource], amount) + amount <=
        budget_limit(budget, resource))
        return true;
    budget_give_back(budget, resource, amount);
    return false;
}

void budget_add(struct budget *budget, enum resource resource, size_t amount)
{
    if (amount)
        atomic_fetch_add(&budget->held[resource], amount);
}

void budget_give_back(struct budget *budget, enum resource resource, size_t amount)
{
    if (amount == 0)
        return;
    size_t held = atomic_fetch_sub(&budget->held[resource], amount);
    assert(held >= amount);
    (void)held;
}

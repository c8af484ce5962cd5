/* A word scores once, however often it lies on a board. Say that an e is fixed, and that one path
 * of "tea" uses it, while another has the same t and a, but takes its e from a level. Each board
 * with the second path also has the first, so the second would only count the word again.
 *
 * This is sound because a stem is dropped only for an equal one that is kept, or for one with fewer
 * digits. That one may be dropped in turn, but the last of such a chain is kept, and it asks for
 * nothing that the first did not. */
#include "daemon/proof/stems.h"

#include "daemon/search/bits.h"

struct stem_slot {
    struct stem stem;
    uint64_t round;
};

static bool start_round(struct stem_table *table, size_t count, struct store *store)
{
    table->round++;
    table->bits = 2;
    while ((size_t)1 << table->bits < 4 * count)
        table->bits++;
    if (table->capacity >> table->bits)
        return true;
    table->capacity = (size_t)1 << table->bits;
    table->slots = store_take(store, table->capacity * sizeof *table->slots);
    if (table->slots)
        memset(table->slots, 0, table->capacity * sizeof *table->slots);
    return table->slots;
}

/* The slot that has this stem, or else the empty one where it belongs. */
static struct stem_slot *find_slot(const struct stem_table *table, struct stem stem)
{
    const uint64_t mixed = stem.levels * UINT64_C(0xd6e8feb86659fd93) ^ stem.key ^ stem.key >> 32;
    size_t at = mixed * UINT64_C(0x9e3779b97f4a7c15) >> (64 - table->bits);
    for (;; at = (at + 1) & (((size_t)1 << table->bits) - 1)) {
        struct stem_slot *slot = &table->slots[at];
        if (slot->round != table->round ||
            (slot->stem.key == stem.key && slot->stem.levels == stem.levels))
            return slot;
    }
}

/* The bits of the lowest digit that is not 0. */
static uint64_t lowest_digit(uint64_t key)
{
    return (uint64_t)(DIGIT_COUNT - 1) << (lowest_bit(key) & -(size_t)DIGIT_BITS);
}

/* Whether the table has this stem less one or two of its digits. More would seldom be found. */
static bool has_shorter(const struct stem_table *table, struct stem stem)
{
    for (uint64_t first = stem.key; first; first &= ~lowest_digit(first)) {
        for (uint64_t second = first; second; second &= ~lowest_digit(second)) {
            const uint64_t key = stem.key & ~lowest_digit(first) & ~lowest_digit(second);
            if (find_slot(table, (struct stem){key, stem.levels})->round == table->round)
                return true;
        }
    }
    return false;
}

bool stems_thin_out(struct stem *stems, size_t *count, struct stem_table *table,
                    struct store *store)
{
    if (!start_round(table, *count, store))
        return false;
    size_t distinct = 0;
    for (size_t i = 0; i < *count; i++) {
        const struct stem stem = stems[i];
        struct stem_slot *slot = find_slot(table, stem);
        stems[distinct] = stem;
        distinct += slot->round != table->round;
        *slot = (struct stem_slot){stem, table->round};
    }
    size_t kept = 0;
    for (size_t i = 0; i < distinct; i++) {
        const struct stem stem = stems[i];
        stems[kept] = stem;
        kept += !has_shorter(table, stem);
    }
    *count = kept;
    return true;
}

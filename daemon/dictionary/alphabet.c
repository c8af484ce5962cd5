#include "daemon/dictionary/alphabet.h"

#include <stdlib.h>

static uint8_t *find_slot(struct alphabet *alphabet, uint32_t code_point)
{
    size_t at = code_point % COUNT_OF(alphabet->slots);
    while (alphabet->slots[at] &&
           alphabet->letters[alphabet->slots[at] - 1].code_point != code_point)
        at = (at + 1) % COUNT_OF(alphabet->slots);
    return &alphabet->slots[at];
}

struct letter *alphabet_find(struct alphabet *alphabet, uint32_t code_point)
{
    uint8_t *slot = find_slot(alphabet, code_point);
    if (!*slot) {
        if (alphabet->count == ALPHABET_MAX)
            return NULL;
        alphabet->letters[alphabet->count++].code_point = code_point;
        *slot = (uint8_t)alphabet->count;
    }
    return &alphabet->letters[*slot - 1];
}

static int by_code_point(const void *a, const void *b)
{
    return (int)((const struct letter *)a)->code_point -
           (int)((const struct letter *)b)->code_point;
}

static size_t count_commoner(const struct alphabet *alphabet, size_t index)
{
    size_t commoner = 0;
    for (size_t i = 0; i < alphabet->count; i++)
        commoner += alphabet->letters[i].count + (i < index) > alphabet->letters[index].count;
    return commoner;
}

void alphabet_assign_symbols(struct alphabet *alphabet)
{
    size_t common = SYMBOL_COUNT;
    while (common + (SYMBOL_COUNT - common) * SYMBOL_COUNT < alphabet->count)
        common--;

    qsort(alphabet->letters, alphabet->count, sizeof *alphabet->letters, by_code_point);
    memset(alphabet->slots, 0, sizeof alphabet->slots);
    size_t next_common = 0;
    size_t next_rare = 0;
    for (size_t i = 0; i < alphabet->count; i++) {
        struct letter *letter = &alphabet->letters[i];
        *find_slot(alphabet, letter->code_point) = (uint8_t)(i + 1);
        if (count_commoner(alphabet, i) < common) {
            letter->symbols[0] = (uint8_t)next_common++;
            letter->symbols[1] = SYMBOL_NONE;
        } else {
            letter->symbols[0] = (uint8_t)(common + next_rare / SYMBOL_COUNT);
            letter->symbols[1] = (uint8_t)(next_rare++ % SYMBOL_COUNT);
        }
    }
}

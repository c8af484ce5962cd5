#include "daemon/proof/tree_reading.h"

#include "daemon/proof/placement_sort.h"

/* A sum in the making. */
struct parts {
    struct tree_memory *memory; /* for it and its choices */
    size_t depth;               /* of those */
    int16_t worth, bound;
    uint16_t levels;
    struct choice *choices[FREE_CELLS_MAX]; /* by level */
};

/* A choice in the making. */
struct letters {
    struct choice *choice;
    int16_t most;
    size_t count;
    union letter_slot slots[DIGIT_COUNT];
};

/* The bits of a placement that hold the digits from `level` on, and its length. */
static uint64_t bits_from(size_t level)
{
    return UINT64_MAX >> (level - BUCKET_LEVELS) * DIGIT_BITS;
}

/* The highest placement that has the same digits as this one before `level`. */
static uint64_t last_like(uint64_t placement, size_t level)
{
    return ((placement | bits_from(level)) & ~(uint64_t)LENGTH_MASK) | WORD_LETTERS_MAX;
}

/* The first digit in which two placements differ, counted from the top of what a bucket keeps. For
 * equal keys it is the one after the last. */
static size_t first_difference(uint64_t a, uint64_t b)
{
    return (unsigned)__builtin_clzll((a ^ b) | LENGTH_MASK) / DIGIT_BITS;
}

/* Takes the placements up to `last`, and gives the bound of their sum without making it.
 *
 * Think of the keys as a trie, in which digit 0 leads to a sum's later choices. A placement's total
 * is its worth, on top of the bounds of all the 0 branches that stand before it on its way from the
 * root. The bound is the highest total. For each node on the way to the latest placement, `highest`
 * is the highest total under it, and `base` is what its latest branch started from. */
static int16_t take_bound(const struct bound_tree *tree, const uint64_t **rest, uint64_t last)
{
    static const union bounds places = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    const uint64_t *placement = *rest;
    const bound_vector first = vector_of(tree->worths[*placement & LENGTH_MASK]);
    enum { BASE, HIGHEST };
    union bounds way[] = {[HIGHEST].halves = {first, first}};
    for (placement++; *placement <= last; placement++) {
        const uint64_t before = placement[-1] & ~(uint64_t)LENGTH_MASK;
        const size_t fork = first_difference(before, *placement);
        const bool follows_zero = before << fork * DIGIT_BITS >> (64 - DIGIT_BITS) == 0;
        const int16_t base = way[follows_zero ? HIGHEST : BASE].of[fork];
        const bound_vector total =
            vector_of(bound_add(base, tree->worths[*placement & LENGTH_MASK]));
        for (size_t half = 0; half < 2; half++) {
            const bound_vector place = places.halves[half];
            bound_vector *bases = &way[BASE].halves[half];
            bound_vector *highest = &way[HIGHEST].halves[half];
            *bases = vector_choose(place < (int16_t)fork, *bases, vector_of(base));
            *highest = vector_most(*highest & ~(place > (int16_t)fork), total);
        }
    }
    *rest = placement;
    return way[HIGHEST].of[0];
}

static void start_parts(struct parts *parts, struct tree_memory *memory, size_t depth)
{
    parts->memory = memory;
    parts->depth = depth;
    parts->worth = parts->bound = 0;
    parts->levels = 0;
}

static const struct sum *finish_sum(struct bound_tree *tree, const struct parts *parts)
{
    struct sum *sum = tree_new_sum(tree, parts->memory, parts->worth, parts->levels);
    size_t count = 0;
    for (uint32_t left = sum ? parts->levels : 0; left; left &= left - 1)
        sum->choices[count++] = parts->choices[lowest_bit(left)];
    return sum;
}

static bool start_choice(struct bound_tree *tree, const struct parts *parts, size_t level,
                         struct letters *letters)
{
    letters->most = 0;
    letters->count = 0;
    letters->choice = arena_take(&parts->memory->choices, tree->store, sizeof(struct choice));
    if (letters->choice)
        *letters->choice = (struct choice){.level = (uint8_t)level, .depth = (uint8_t)parts->depth};
    return letters->choice;
}

static void add_letter(struct letters *letters, size_t digit, int16_t bound, union letter_slot slot)
{
    letters->choice->bounds.of[digit] = bound;
    letters->choice->digits |= (uint16_t)(1 << digit);
    letters->most = bound_most(letters->most, bound);
    letters->slots[letters->count++] = slot;
}

static bool add_sum(struct bound_tree *tree, struct letters *letters, size_t digit,
                    const struct parts *inner)
{
    const struct sum *sum = finish_sum(tree, inner);
    add_letter(letters, digit, inner->bound, (union letter_slot){.sum = sum});
    letters->choice->known |= (uint16_t)(1 << digit);
    return sum;
}

static bool finish_choice(struct bound_tree *tree, struct parts *parts,
                          const struct letters *letters)
{
    struct choice *choice = letters->choice;
    if (!tree_add_slots(tree, parts->memory, choice))
        return false;
    for (size_t i = 0; i < letters->count; i++)
        choice->slots[i] = letters->slots[i];
    parts->choices[choice->level] = choice;
    parts->levels |= (uint16_t)(1 << choice->level);
    parts->bound = bound_add(parts->bound, letters->most);
    return true;
}

/* Takes the placements whose digits before `level` are those of the first, and finds the parts of
 * their sum. A letter with many placements gets its sum at once. Most others are never asked for
 * theirs. */
static bool take_parts(struct bound_tree *tree, const uint64_t **rest, size_t level,
                       struct parts *parts)
{
    const uint64_t earlier = **rest & ~bits_from(level);
    const uint64_t last = last_like(earlier, level);
    for (; **rest <= (earlier | WORD_LETTERS_MAX); ++*rest)
        parts->worth = bound_add(parts->worth, tree->worths[**rest & LENGTH_MASK]);
    parts->bound = parts->worth;
    while (**rest <= last) {
        level = BUCKET_LEVELS + first_difference(**rest, earlier);
        struct letters letters;
        if (!start_choice(tree, parts, level, &letters))
            return false;
        do {
            const uint64_t *first = *rest;
            const size_t digit = placement_digit(*first, level);
            const uint64_t last_of_letter = last_like(*first, level + 1);
            if (first[PLACEMENTS_PADDING - 1] > last_of_letter) {
                add_letter(&letters, digit, take_bound(tree, rest, last_of_letter),
                           (union letter_slot){.placements = first});
                continue;
            }
            struct parts inner;
            start_parts(&inner, parts->memory, choice_inner_depth(letters.choice));
            if (!take_parts(tree, rest, level + 1, &inner) ||
                !add_sum(tree, &letters, digit, &inner))
                return false;
        } while (**rest <= last_like(earlier, level));
        if (!finish_choice(tree, parts, &letters))
            return false;
    }
    return true;
}

/* The same for the buckets whose digits before `level` are those of `prefix`. */
static bool take_buckets(struct bound_tree *tree, struct sorter *sorter, size_t prefix,
                         size_t level, struct parts *parts)
{
    if (level == BUCKET_LEVELS) {
        if (sorter->sizes[prefix] == 0)
            return true;
        const uint64_t *sorted = sorter_take_bucket(sorter, prefix);
        return sorted && take_parts(tree, &sorted, level, parts);
    }
    struct letters letters;
    if (!take_buckets(tree, sorter, prefix * DIGIT_COUNT, level + 1, parts) ||
        !start_choice(tree, parts, level, &letters))
        return false;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++) {
        struct parts inner;
        start_parts(&inner, parts->memory, choice_inner_depth(letters.choice));
        if (!take_buckets(tree, sorter, prefix * DIGIT_COUNT + digit, level + 1, &inner) ||
            (inner.bound && !add_sum(tree, &letters, digit, &inner)))
            return false;
    }
    return letters.count == 0 || finish_choice(tree, parts, &letters);
}

const struct sum *tree_read_root(struct bound_tree *tree, struct placements *placements,
                                 size_t level_count)
{
    struct sorter sorter;
    struct parts parts;
    start_parts(&parts, &tree->at_depth[0], 0);
    return sorter_init(&sorter, placements, level_count, tree->store) &&
                   take_buckets(tree, &sorter, 0, 0, &parts)
               ? finish_sum(tree, &parts)
               : NULL;
}

bool tree_read_letters(struct bound_tree *tree, const struct choice *choice, uint32_t digits)
{
    for (uint32_t left = digits; left; left &= left - 1)
        __builtin_prefetch(choice_slot(choice, lowest_bit(left))->placements);
    for (uint32_t left = digits; left; left &= left - 1) {
        union letter_slot *slot = choice_slot(choice, lowest_bit(left));
        const uint64_t *rest = slot->placements;
        struct parts parts;
        start_parts(&parts, &tree->at_depth[choice->depth], choice_inner_depth(choice));
        slot->sum =
            take_parts(tree, &rest, choice->level + 1U, &parts) ? finish_sum(tree, &parts) : NULL;
        if (!slot->sum)
            return false;
    }
    return true;
}

#include "daemon/proof/tree_merging.h"

#include "daemon/proof/tree_reading.h"

static const struct sum *merge_sums(struct bound_tree *tree, const struct choice *choice,
                                    const struct sum *a, const struct sum *b)
{
    struct tree_memory *memory = &tree->at_depth[choice->depth];
    const uint32_t levels = a->levels | b->levels;
    struct sum *sum = tree_new_sum(tree, memory, bound_add(a->worth, b->worth), levels);
    if (UNLIKELY(!sum))
        return NULL;
    struct choice *const *of_a = a->choices;
    struct choice *const *of_b = b->choices;
    struct choice **to = sum->choices;
    for (uint32_t left = levels; left; left &= left - 1) {
        const uint32_t level = left & -left;
        if (!(a->levels & b->levels & level))
            *to = a->levels & level ? *of_a++ : *of_b++;
        else
            *to = tree_merge(tree, memory, choice_inner_depth(choice), *of_a++, *of_b++);
        if (UNLIKELY(!*to++))
            return NULL;
    }
    return sum;
}

static bool merge_letters(struct bound_tree *tree, const struct choice *choice, uint32_t digits)
{
    struct choice *a = choice->merged[0];
    struct choice *b = choice->merged[1];
    __builtin_prefetch(b);
    if (!tree_make_sums(tree, a, digits) || !tree_make_sums(tree, b, digits))
        return false;
    const uint32_t both = digits & a->digits & b->digits;
    for (uint32_t left = both; left; left &= left - 1) {
        __builtin_prefetch(choice_slot(a, lowest_bit(left))->sum);
        __builtin_prefetch(choice_slot(b, lowest_bit(left))->sum);
    }
    for (uint32_t left = digits & ~both; left; left &= left - 1) {
        const size_t digit = lowest_bit(left);
        *choice_slot(choice, digit) = *choice_slot(a->digits >> digit & 1 ? a : b, digit);
    }
    for (uint32_t left = both; left; left &= left - 1) {
        const size_t digit = lowest_bit(left);
        const struct sum *sum =
            merge_sums(tree, choice, choice_slot(a, digit)->sum, choice_slot(b, digit)->sum);
        if (UNLIKELY(!sum))
            return false;
        choice_slot(choice, digit)->sum = sum;
    }
    return true;
}

bool tree_make_sums(struct bound_tree *tree, struct choice *choice, uint32_t digits)
{
    digits &= choice->digits & ~(uint32_t)choice->known;
    if (!digits)
        return true;
    tree->work += count_bits(digits);
    choice->known |= (uint16_t)digits;
    if (!choice->merged[0])
        return tree_read_letters(tree, choice, digits);
    return (choice->slots || tree_add_slots(tree, &tree->at_depth[choice->depth], choice)) &&
           merge_letters(tree, choice, digits);
}

bool tree_tighten(struct bound_tree *tree, struct choice *choice, int16_t least)
{
    struct choice *a = choice->merged[0];
    struct choice *b = choice->merged[1];
    if (!a || choice->is_tightened)
        return true;
    choice->is_tightened = true;
    if (!tree_tighten(tree, a, least) || !tree_tighten(tree, b, least))
        return false;
    choice->bounds = bounds_add(&a->bounds, &b->bounds);
    uint32_t digits = 0;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
        digits |= (uint32_t)(a->bounds.of[digit] >= least && b->bounds.of[digit] >= least) << digit;
    if (!tree_has_time(tree) || !tree_make_sums(tree, choice, digits))
        return false;
    for (; digits; digits &= digits - 1) {
        const struct sum *sum = choice_slot(choice, lowest_bit(digits))->sum;
        int16_t bound = sum->worth;
        for (size_t i = count_bits(sum->levels); i--;) {
            if (!tree_tighten(tree, sum->choices[i], least))
                return false;
            bound = bound_add(bound, bounds_highest(&sum->choices[i]->bounds));
        }
        choice->bounds.of[lowest_bit(digits)] = bound;
    }
    return true;
}

#include "daemon/cover/costs.h"

enum {
    COST_OF_A_TIER = 1000,
    COST_OF_A_SPANNING_TIER = 1500,
    COST_OF_INFLECTION = 1100,
    COST_OF_A_PART = 1000,
    FAMILY_PERCENT = 35, /* of the logarithm of a family's size, which is taken off */
};

enum {
    PEERS_LEAST = 300, /* so that the few shortest and longest words are no bargains */
    FAMILY_MAX = 16,
    STEM_LETTERS_LEAST = 3,
    ENDING_LETTERS_MAX = 3,
};

/* Makers avoid short words. These are by length, and 0 for any longer word. */
static const int32_t short_alone_costs[] = {[1] = 3000, 3000, 3000, 300};
static const int32_t short_part_costs[] = {[1] = 1500, 1500, 1000, 0};

/* The natural logarithm as a cost. Whole numbers make it the same on every machine: between powers
 * of two, a parabola stands for the curve. */
static int32_t logarithm(size_t number)
{
    const int64_t power = 63 - __builtin_clzll(number);
    const int64_t fraction = (int64_t)(number * 1024 >> power) - 1024;
    const int64_t bulge = fraction * (1024 - fraction) / 3000;
    return (int32_t)((power * 1024 + fraction + bulge) * 693 / 1024);
}

static size_t length_class(size_t length)
{
    return size_min(length, CENSUS_LENGTHS - 1);
}

static unsigned tier_of(const struct dictionary *dictionary, const struct word *word)
{
    return dictionary->tier_lists ? dictionary_tier(dictionary, word) : 1;
}

void costs_take_census(struct word_census *census, const struct dictionary *dictionary)
{
    *census = (struct word_census){.dictionary = dictionary};
    for (size_t i = 0; i * WORDS_IN_SAMPLE < dictionary->word_count; i++) {
        const struct word *word = (const void *)(dictionary->words + dictionary->sampled_words[i]);
        census->counts[tier_of(dictionary, word)][length_class(word->length)] += WORDS_IN_SAMPLE;
    }
    for (size_t tier = 2; tier <= TIERS_MAX; tier++)
        for (size_t length = 0; length < CENSUS_LENGTHS; length++)
            census->counts[tier][length] += census->counts[tier - 1][length];
}

static bool is_word_within(const struct dictionary *dictionary, uint32_t node, unsigned tier)
{
    return dictionary->nodes[node].mask & NODE_IS_WORD &&
           tier_of(dictionary, dictionary_word(dictionary, node)) <= tier;
}

/* Whether one more letter makes a word that is no rarer, as it mostly does of a base form. */
static bool takes_a_letter(const struct dictionary *dictionary, uint32_t node, unsigned tier)
{
    const struct node parent = dictionary->nodes[node];
    for (uint32_t child = parent.first; child < node_child(parent, SYMBOL_COUNT); child++)
        if (is_word_within(dictionary, child, tier))
            return true;
    return false;
}

/* A word's family is the words that begin with it. Common words have large ones, which tells apart
 * the words of one tier. They stand together after it. */
static size_t count_family(const struct dictionary *dictionary, uint32_t node)
{
    const struct word *first = dictionary_word(dictionary, node);
    while (dictionary->nodes[node].mask & NODE_CHILDREN)
        node = node_child(dictionary->nodes[node], SYMBOL_COUNT) - 1;
    const struct word *last = dictionary_word(dictionary, node);
    size_t count = 1;
    for (const struct word *word = first; word < last && count < FAMILY_MAX; word = word_next(word))
        count++;
    return count;
}

/* What the shape of the trie says of a word, in any language that inflects by endings. */
struct form {
    bool is_inflected; /* a short ending on a stem that is no rarer, and it takes none itself */
    size_t family;     /* that of its stem, if the ending is one letter */
};

static struct form find_form(const struct dictionary *dictionary, const uint32_t *letters,
                             size_t length, unsigned tier)
{
    const struct form unlisted = {.family = 1};
    uint32_t node = 0;
    uint32_t stem = 0;
    size_t ending = 0;
    for (size_t at = 0; at < length; at++) {
        if (at >= STEM_LETTERS_LEAST && length - at <= ENDING_LETTERS_MAX &&
            is_word_within(dictionary, node, tier)) {
            stem = node;
            ending = length - at;
        }
        const struct letter *letter = dictionary_letter(dictionary, letters[at]);
        if (!letter || !dictionary_step(dictionary, letter, &node))
            return unlisted;
    }
    if (!(dictionary->nodes[node].mask & NODE_IS_WORD))
        return unlisted;
    const bool is_inflected = ending && !takes_a_letter(dictionary, node, tier);
    return (struct form){is_inflected,
                         count_family(dictionary, is_inflected && ending == 1 ? stem : node)};
}

struct word_costs costs_of_word(const struct word_census *census, const uint32_t *letters,
                                size_t length, unsigned tier)
{
    const struct form form = find_form(census->dictionary, letters, length, tier);
    const size_t peers = size_max(census->counts[tier][length_class(length)], PEERS_LEAST);
    const int32_t base = logarithm(peers) - logarithm(form.family) * FAMILY_PERCENT / 100;
    const int32_t rarity = (int32_t)tier - 1;
    struct word_costs costs = {
        .alone = base + rarity * COST_OF_A_TIER + (form.is_inflected ? COST_OF_INFLECTION : 0),
        .spanning = base + rarity * COST_OF_A_SPANNING_TIER,
        .part = base + rarity * COST_OF_A_SPANNING_TIER + COST_OF_A_PART,
    };
    if (length < COUNT_OF(short_alone_costs)) {
        costs.alone += short_alone_costs[length];
        costs.part += short_part_costs[length];
    }
    return costs;
}

#include "daemon/proof/letter_groups.h"

#include "daemon/tray/affinity.h"

static unsigned symbol_of(const struct problem *problem, size_t place)
{
    const struct letter *letter =
        dictionary_letter(problem->lexicon->base, problem->letters[place].code_point);
    return letter && letter->symbols[1] == SYMBOL_NONE ? letter->symbols[0] : SYMBOL_NONE;
}

/* Sukhotin's algorithm: while some consonant stands more often beside consonants than beside
 * vowels, the one that does so most is a vowel. */
static void find_vowels(const struct problem *problem, bool is_vowel[PROBLEM_LETTERS_MAX])
{
    uint32_t pairs[SYMBOL_COUNT][SYMBOL_COUNT] = {0};
    affinity_count_pairs(problem->lexicon->base, pairs);
    for (;;) {
        int64_t most = 0;
        size_t chosen = 0;
        for (size_t place = 0; place < problem->letter_count; place++) {
            const unsigned own = symbol_of(problem, place);
            int64_t excess = 0;
            for (size_t i = 0; own != SYMBOL_NONE && i < problem->letter_count; i++) {
                const unsigned other = symbol_of(problem, i);
                if (i != place && other != SYMBOL_NONE)
                    excess +=
                        (is_vowel[i] ? -1 : 1) * (int64_t)(pairs[own][other] + pairs[other][own]);
            }
            if (!is_vowel[place] && excess > most) {
                most = excess;
                chosen = place;
            }
        }
        if (most == 0)
            return;
        is_vowel[chosen] = true;
    }
}

void letter_groups_choose(struct problem *problem)
{
    bool is_vowel[PROBLEM_LETTERS_MAX] = {false};
    find_vowels(problem, is_vowel);
    const size_t trees =
        size_max((problem->letter_count + LEVEL_LETTERS_MAX - 1) / LEVEL_LETTERS_MAX, 2);
    const size_t room[GROUP_COUNT] = {trees / 2 * LEVEL_LETTERS_MAX,
                                      (trees + 1) / 2 * LEVEL_LETTERS_MAX};
    struct letter_set *groups = problem->groups;
    for (size_t place = 0; place < problem->letter_count; place++) {
        /* The rarest letters matter least, and go where there is room. */
        size_t group = !is_vowel[place];
        group = groups[group].count < room[group] ? group : !group;
        groups[group].letters[groups[group].count++] = (uint8_t)place;
    }
    if (groups[0].count == 0) {
        groups[0] = groups[1];
        groups[1].count = 0;
    }
}

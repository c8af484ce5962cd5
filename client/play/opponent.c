#include "client/play/opponent.h"

#include <stdlib.h>

static const struct skill {
    uint64_t last_tier;   /* it knows no rarer word */
    size_t extra_letters; /* nor one that is longer than the board's shortest by more than this */
    double letter_odds;   /* each such letter multiplies the chance of seeing a word by this */
    uint64_t words_a_minute;
    size_t percent; /* the most that it finds of the words that it knows */
} skills[] = {
    [STRENGTH_EASY] = {1, 2, 0.4, 4, 30},
    [STRENGTH_MEDIUM] = {2, 4, 0.7, 7, 45},
    [STRENGTH_HARD] = {3, WORD_LETTERS_MAX, 1.2, 12, 65},
};

/* How likely it is to see a word, against the others; or 0 if it does not know the word. */
static double weigh(const struct skill *skill, const struct listed_word *word, size_t shortest)
{
    if (word->tier > skill->last_tier || word->length - shortest > skill->extra_letters)
        return 0;
    double weight = 1;
    for (size_t length = shortest; length < word->length; length++)
        weight *= skill->letter_odds;
    for (uint64_t tier = 1; tier < word->tier; tier++)
        weight /= 4;
    return weight;
}

/* Draws an index in proportion to its weight, which then becomes 0. Some weight must be left. */
static size_t draw(double *weights, size_t count, unsigned short random[3])
{
    double total = 0;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    double rest = erand48(random) * total;
    for (size_t i = 0; i < count && rest >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        rest -= weights[i];
    }
    weights[chosen] = 0;
    return chosen;
}

struct opponent opponent_plan(enum strength strength, const struct word_list *words,
                              struct span board, uint64_t duration)
{
    if (strength == NO_OPPONENT)
        return (struct opponent){0};
    const struct skill *skill = &skills[strength];
    unsigned short random[3] = {0};
    for (size_t i = 0; i < board.size; i++)
        random[i % 3] = (unsigned short)(random[i % 3] * 31 + (uint8_t)board.data[i]);

    double *weights = allocate(words->count + 1, sizeof *weights);
    size_t shortest = SIZE_MAX;
    size_t known = 0;
    for (size_t i = 0; i < words->count; i++)
        shortest = size_min(shortest, words->words[i].length);
    for (size_t i = 0; i < words->count; i++) {
        weights[i] = weigh(skill, &words->words[i], shortest);
        known += weights[i] > 0;
    }

    const size_t count = size_min((known * skill->percent + 99) / 100,
                                  (duration / SECOND * skill->words_a_minute + 59) / 60);
    struct opponent opponent = {allocate(count + 1, sizeof *opponent.finds), count};
    /* Each find has an equal share of the round, and comes somewhere in the middle of it. */
    for (size_t i = 0; i < count; i++) {
        const double shares = (double)i + 0.2 + 0.6 * erand48(random);
        opponent.finds[i].time = (uint64_t)(shares / (double)count * (double)duration);
        opponent.finds[i].word =
            span_duplicate(words->words[draw(weights, words->count, random)].line.name);
    }
    free(weights);
    return opponent;
}

size_t opponent_count_at(const struct opponent *opponent, uint64_t time)
{
    size_t count = 0;
    while (count < opponent->count && opponent->finds[count].time <= time)
        count++;
    return count;
}

void opponent_free(struct opponent *opponent)
{
    for (size_t i = 0; i < opponent->count; i++)
        free(opponent->finds[i].word);
    free(opponent->finds);
}

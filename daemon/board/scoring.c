#include "daemon/board/scoring.h"

#include "daemon/board/values.h"

bool scoring_init(struct scoring *scoring, const struct board *board, unsigned traits,
                  const struct rules *rules)
{
    bool is_marked = traits & (TRAIT_MARKED | TRAIT_OWN_VALUE | TRAIT_GEM);
    *scoring = (struct scoring){
        .rules = rules,
        .values = workspace_allocate(board->workspace, rules->value_count, sizeof *scoring->values),
        .value_count = rules->value_count,
        .by_length_alone = !is_marked && rules->value_count == 0,
        .path_matters = is_marked || (rules->value_count && traits & TRAIT_WILD),
    };
    for (size_t i = 0; scoring->values && i < rules->value_count; i++)
        scoring->values[i] =
            (struct letter_value){values_fold_case(board->folding, rules->letter_values[i].letter),
                                  rules->letter_values[i].value};
    return scoring->values;
}

static const struct letter_value *find_value(const struct scoring *scoring, uint32_t letter)
{
    for (size_t i = 0; i < scoring->value_count; i++)
        if (scoring->values[i].letter == letter)
            return &scoring->values[i];
    return NULL;
}

uint32_t scoring_letter(const struct scoring *scoring, uint32_t letter)
{
    const struct letter_value *found = find_value(scoring, letter);
    if (!found && scoring->rules->other_letters == OTHER_LETTERS_PLAIN)
        found = find_value(scoring, letter_without_accents(letter));
    return found ? found->value : 0;
}

uint64_t scoring_face(const struct scoring *scoring, const struct tile *tile,
                      const struct face *face)
{
    if (scoring->value_count == 0)
        return scoring_tile(tile, 0);
    uint64_t letters = 0;
    for (size_t i = 0; i < face->length; i++)
        letters += scoring_letter(scoring, face->letters[i]);
    return scoring_tile(tile, letters);
}

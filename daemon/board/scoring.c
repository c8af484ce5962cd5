#include "daemon/board/scoring.h"

#include "common/base/utf8.h"

/* Values follow the board's letter case but not its accent folding, which would give e the value
 * of é. */
static uint32_t fold_case(const struct board *board, uint32_t letter)
{
    if (letter >= 'a' && letter <= 'z')
        return letter;
    struct buffer text = {0};
    struct word_forms forms = {0};
    buffer_add_letter(&text, letter);
    if (letters_normalize(&(struct folding){.turkish = board->folding->turkish}, buffer_span(&text),
                          &forms) == FLAW_NONE) {
        struct span key = buffer_span(&forms.key);
        letter = utf8_next(&key);
    }
    word_forms_free(&forms);
    buffer_free(&text);
    return letter;
}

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
        scoring->values[i] = (struct letter_value){fold_case(board, rules->letter_values[i].letter),
                                                   rules->letter_values[i].value};
    return scoring->values;
}

uint32_t scoring_letter(const struct scoring *scoring, uint32_t letter)
{
    for (size_t i = 0; i < scoring->value_count; i++)
        if (scoring->values[i].letter == letter)
            return scoring->values[i].value;
    return 0;
}

uint64_t scoring_face(const struct scoring *scoring, const struct tile *tile,
                      const struct face *face)
{
    uint64_t letters = 0;
    for (size_t i = 0; i < face->length; i++)
        letters += scoring_letter(scoring, face->letters[i]);
    return scoring_tile(tile, letters);
}

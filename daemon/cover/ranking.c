#include "daemon/cover/ranking.h"

#include <xxhash.h>

bool cover_ranking_init(struct cover_ranking *ranking, const struct cover_order *order,
                        struct workspace *workspace)
{
    const size_t top = order->top;
    struct cover *room = workspace_allocate(workspace, top, sizeof *room);
    *ranking = (struct cover_ranking){workspace_allocate(workspace, top, sizeof(struct cover *)),
                                      .top = top,
                                      .ceiling = order->ceiling ? order->ceiling : COST_BARRED / 2};
    if (!room || !ranking->covers)
        return false;
    for (size_t i = 0; i < top; i++)
        ranking->covers[i] = &room[i];
    return true;
}

static uint64_t hash_words(const struct cover *cover)
{
    uint64_t sum = 0;
    struct letters_hash word = NO_LETTERS;
    for (size_t i = 0; i < cover->count; i++) {
        word = letters_hash_join(word, cover->placements[i]->word->hash);
        if (i + 1 >= cover->parts) {
            sum += XXH3_64bits(&word, sizeof word);
            word = NO_LETTERS;
        }
    }
    return sum;
}

/* Ties go by the hash, so that a shorter list is the start of a longer one. */
static bool is_better(const struct cover *a, const struct cover *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->words < b->words;
}

void cover_ranking_offer(struct cover_ranking *ranking, struct cover *cover)
{
    struct cover **covers = ranking->covers;
    cover->words = hash_words(cover);
    /* It replaces the cover with the same words, or else takes a new place or the last one. */
    size_t place = 0;
    while (place < ranking->count && place + 1 < ranking->top &&
           covers[place]->words != cover->words)
        place++;
    if (place == ranking->count)
        ranking->count++;
    else if (!is_better(cover, covers[place]))
        return;
    struct cover *kept = covers[place];
    *kept = *cover;
    for (; place > 0 && is_better(kept, covers[place - 1]); place--)
        covers[place] = covers[place - 1];
    covers[place] = kept;
}

#include "daemon/cover/rival.h"

#include "daemon/cover/cover.h"

enum { RIVAL_STEPS = 100000, COST_OF_HALF_THE_ODDS = 693 };

static void add_words(struct buffer *out, const struct cover *cover)
{
    for (size_t i = 0; i < cover->count; i++) {
        buffer_add_text(out, i > 0 && i >= cover->parts ? "," : "");
        buffer_add_span(out, cover->placements[i]->word->spelling);
    }
}

bool rival_find(const struct cover_order *made, struct workspace *workspace, struct buffer *rival)
{
    struct covers intended;
    struct covers likeliest;
    struct error unused;
    struct cover_order order = *made;
    order.strands = order.given_count;
    order.steps = RIVAL_STEPS;
    order.top = 1;
    order.needs_given = true;
    if (!rules_are_default(order.board->rules, ALL_RULES & ~COVER_RULES) ||
        !cover_check_board(order.board, &unused) ||
        !cover_search(&order, workspace, &intended, &unused))
        return !workspace->halt;
    const struct cover *answer = intended.ranking.covers[0];
    order.top = 2;
    order.needs_given = false;
    order.ceiling = answer->cost + COST_OF_HALF_THE_ODDS;
    if (!cover_search(&order, workspace, &likeliest, &unused))
        return !workspace->halt;
    for (size_t i = 0; i < likeliest.ranking.count; i++) {
        if (likeliest.ranking.covers[i]->words != answer->words) {
            add_words(rival, likeliest.ranking.covers[i]);
            break;
        }
    }
    return true;
}

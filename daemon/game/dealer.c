#include "daemon/game/dealer.h"

#include "common/base/utf8.h"

bool dealer_list_letters(const struct dealer *dealer, uint32_t **letters, size_t *count)
{
    struct workspace *workspace = dealer->board.workspace;
    size_t capacity = 0;
    *letters = NULL;
    *count = 0;
    for (size_t i = 0; i < dealer->word_count; i++) {
        for (struct span key = dealer->words[i].key; key.size;) {
            const uint32_t letter = utf8_next(&key);
            size_t at = 0;
            for (size_t end = *count; at < end;) {
                const size_t middle = (at + end) / 2;
                at = (*letters)[middle] < letter ? middle + 1 : at;
                end = (*letters)[middle] < letter ? end : middle;
            }
            if (at < *count && (*letters)[at] == letter)
                continue;
            *letters = workspace_extend(workspace, *letters, *count, &capacity, sizeof letter);
            if (!*letters || !workspace_has_time(workspace))
                return false;
            memmove(*letters + at + 1, *letters + at, ((*count)++ - at) * sizeof letter);
            (*letters)[at] = letter;
        }
    }
    return true;
}

bool dealer_die_shows(const struct dealer *dealer, const struct die *die, uint16_t tile)
{
    for (size_t i = 0; i < die->face_count; i++)
        if (tile_equal(board_tile(&dealer->board, die->faces[i]), board_tile(&dealer->board, tile)))
            return true;
    return false;
}

void dealer_save(const struct dealer *dealer, struct buffer *out)
{
    for (size_t cell = 0; cell < dealer->board.cell_count; cell++)
        buffer_printf(out, "%s%u", cell ? "." : "", dealer->dealt[cell]);
    for (size_t i = 0; i < dealer->die_count; i++)
        buffer_printf(out, ".%u", dealer->die_at[i]);
}

static bool load_numbers(struct span *text, uint16_t *numbers, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t number = 0;
        if (!span_to_number(span_cut(text, '.'), &number) || number >= limit)
            return false;
        numbers[i] = (uint16_t)number;
    }
    return true;
}

static bool stock_has(const struct dealer *dealer, uint16_t tile)
{
    for (size_t i = 0; i < dealer->stock.face_count; i++)
        if (dealer->stock.faces[i] == tile)
            return true;
    return false;
}

bool dealer_load(struct dealer *dealer, struct span text)
{
    struct board *board = &dealer->board;
    if (!load_numbers(&text, dealer->dealt, board->cell_count, TILE_BUILT_IN + board->tile_count) ||
        !load_numbers(&text, dealer->die_at, dealer->die_count, dealer->die_count) || text.data)
        return false;
    for (size_t i = 0; i < dealer->die_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (dealer->die_at[earlier] == dealer->die_at[i])
                return false;
    for (size_t seat = 0; dealer->die_count && seat < dealer->seat_count; seat++)
        if (!dealer_die_shows(dealer, &dealer->dice[dealer->die_at[seat]],
                              dealer->dealt[dealer_cell_of(dealer, seat)]))
            return false;
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        const uint16_t tile = dealer->dealt[cell];
        if (dealer->fixed[cell] == TILE_UNSET ? !stock_has(dealer, tile)
                                              : tile != dealer->fixed[cell])
            return false;
        dealer_put(dealer, cell, tile);
    }
    return true;
}

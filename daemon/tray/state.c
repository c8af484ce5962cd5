#include "daemon/tray/state.h"

void tray_save(const struct tray *tray, struct buffer *out)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        buffer_printf(out, "%s%u", cell ? "." : "", tray->dealt[cell]);
    for (size_t i = 0; i < tray->die_count; i++)
        buffer_printf(out, ".%u", tray->die_at[i]);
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

static bool stock_has(const struct tray *tray, uint16_t tile)
{
    for (size_t i = 0; i < tray->stock.face_count; i++)
        if (tray->stock.faces[i] == tile)
            return true;
    return false;
}

bool tray_load(struct tray *tray, struct span text)
{
    struct board *board = &tray->board;
    if (!load_numbers(&text, tray->dealt, board->cell_count, TILE_BUILT_IN + board->tile_count) ||
        !load_numbers(&text, tray->die_at, tray->die_count, tray->die_count) || text.data)
        return false;
    for (size_t i = 0; i < tray->die_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (tray->die_at[earlier] == tray->die_at[i])
                return false;
    for (size_t seat = 0; tray->die_count && seat < tray->seat_count; seat++)
        if (!tray_die_shows(tray, &tray->dice[tray->die_at[seat]],
                            tray->dealt[tray_cell_of(tray, seat)]))
            return false;
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        const uint16_t tile = tray->dealt[cell];
        if (tray->fixed[cell] == TILE_UNSET ? !stock_has(tray, tile) : tile != tray->fixed[cell])
            return false;
        tray_put(tray, cell, tile);
    }
    return true;
}

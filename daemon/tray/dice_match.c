#include "daemon/tray/dice_match.h"

/* Gives `seat` a die that shows its tile, if need be by finding another for the seat that had it:
 * an augmenting path of a bipartite matching. Seats before `settled` must stay served. */
static bool find_die(struct tray *tray, const uint16_t *tiles, size_t seat, size_t settled,
                     bool *is_tried)
{
    uint16_t *die_at = tray->die_at;
    for (size_t place = 0; place < tray->die_count; place++) {
        if (is_tried[die_at[place]] ||
            !tray_die_shows(tray, &tray->dice[die_at[place]], tiles[tray_cell_of(tray, seat)]))
            continue;
        uint16_t die = die_at[place];
        is_tried[die] = true;
        if (place < settled && tiles[tray_cell_of(tray, place)] != TILE_UNSET &&
            !find_die(tray, tiles, place, settled, is_tried))
            continue;
        for (place = 0; die_at[place] != die;) /* the search may have moved it */
            place++;
        die_at[place] = die_at[seat];
        die_at[seat] = die;
        return true;
    }
    return false;
}

bool dice_match(struct tray *tray, const uint16_t *tiles)
{
    assert(tray->die_count <= RULES_DICE_BYTES / 2);
    for (size_t seat = 0; tray->die_count && seat < tray->seat_count; seat++) {
        bool is_tried[RULES_DICE_BYTES / 2] = {0};
        if (tiles[tray_cell_of(tray, seat)] != TILE_UNSET &&
            !find_die(tray, tiles, seat, seat, is_tried))
            return false;
    }
    return true;
}

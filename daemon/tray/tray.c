#include "daemon/tray/tray.h"

#include "common/base/utf8.h"

bool tray_list_letters(const struct tray *tray, uint32_t **letters, size_t *count)
{
    struct workspace *workspace = tray->board.workspace;
    size_t capacity = 0;
    *letters = NULL;
    *count = 0;
    for (size_t i = 0; i < tray->word_count; i++) {
        for (struct span key = tray->words[i].key; key.size;) {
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

bool tray_die_shows(const struct tray *tray, const struct die *die, uint16_t tile)
{
    for (size_t i = 0; i < die->face_count; i++)
        if (tray_tiles_are_alike(tray, die->faces[i], tile))
            return true;
    return false;
}

uint32_t tray_pick_cell(const uint32_t *cells, size_t count, const uint16_t *locked,
                        struct random *random)
{
    uint32_t picked = NO_CELL;
    for (size_t i = 0, unlocked = 0; i < count; i++)
        if (locked[cells[i]] == TILE_UNSET && random_below(random, ++unlocked) == 0)
            picked = cells[i];
    return picked;
}

struct rules tray_unwanted_rules(const struct rules *rules)
{
    struct rules unwanted = *rules;
    unwanted.min_length = 1;
    unwanted.max_length = WORD_LETTERS_MAX;
    if (rules->directions) {
        unwanted.directions = ALL_DIRECTIONS;
        unwanted.adjacency = ADJACENCY_KING;
    }
    return unwanted;
}

#include "daemon/fit/straight/arrangement.h"

#include "daemon/fit/vet.h"

bool arrangement_init(struct arrangement *arrangement, struct puzzle *puzzle)
{
    const struct tray *tray = puzzle->tray;
    struct workspace *workspace = puzzle->workspace;
    *arrangement = (struct arrangement){
        .puzzle = puzzle,
        .ray_of = workspace_allocate(workspace, puzzle->word_count, sizeof(uint8_t)),
        .users =
            workspace_allocate_zeroed(workspace, tray->board.cell_count, sizeof(struct crossing *)),
        .links = workspace_allocate(workspace, puzzle->word_count, sizeof(struct crossing *)),
    };
    if (!arrangement->ray_of || !arrangement->users || !arrangement->links)
        return false;
    for (size_t i = 0; i < puzzle->word_count; i++) {
        arrangement->links[i] =
            workspace_allocate(workspace, tray->words[i].key.size, sizeof(struct crossing));
        if (!arrangement->links[i])
            return false;
    }
    arrangement->ray_count = rays_list(&tray->board, tray->rules, arrangement->rays);
    puzzle_show(puzzle);
    vet_start(puzzle);
    return true;
}

void arrangement_put(struct arrangement *arrangement, uint32_t word, struct line line)
{
    struct puzzle *puzzle = arrangement->puzzle;
    uint32_t cell = line.start;
    for (size_t i = 0; i < line.split->length; i++) {
        const uint32_t piece = line.split->pieces[i];
        if (!puzzle_shows(puzzle, puzzle->cells[cell], piece))
            puzzle->tray->board.cells[cell] = puzzle->cells[cell] = puzzle->pieces[piece].tile;
        puzzle->words[word].path[i] = cell;
        arrangement->links[word][i] = (struct crossing){word, arrangement->users[cell]};
        arrangement->users[cell] = &arrangement->links[word][i];
        cell = arrangement_next(arrangement, arrangement->rays[line.ray], cell);
    }
    puzzle->words[word].laid = line.split;
    arrangement->ray_of[word] = (uint8_t)line.ray;
    arrangement->words_along[line.ray]++;
    vet_note_word(puzzle, &puzzle->words[word]);
}

void arrangement_lift(struct arrangement *arrangement, uint32_t word)
{
    struct puzzle *puzzle = arrangement->puzzle;
    for (size_t i = 0; i < puzzle->words[word].laid->length; i++) {
        const uint32_t cell = puzzle->words[word].path[i];
        struct crossing **link = &arrangement->users[cell];
        while ((*link)->word != word)
            link = &(*link)->next;
        *link = (*link)->next;
        if (!arrangement->users[cell] && puzzle_is_free(puzzle, cell)) {
            puzzle->cells[cell] = TILE_UNSET;
            puzzle->tray->board.cells[cell] = TILE_BLOCKED;
        }
    }
    puzzle->words[word].laid = NULL;
    arrangement->words_along[arrangement->ray_of[word]]--;
    vet_note_word(puzzle, &puzzle->words[word]);
}

bool arrangement_has_word_in(const struct arrangement *arrangement, uint32_t word, uint32_t cell)
{
    for (const struct crossing *user = arrangement->users[cell]; user; user = user->next)
        if (user->word == word)
            return true;
    return false;
}

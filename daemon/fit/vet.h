/* Keeps a board clean while words are laid on it. About one cell in five of a board of English
 * letters starts an offence, so a search that looked only at whole boards would never end.
 *
 * The tray's board shows the tiles that words now use, and is blocked elsewhere. All of these do
 * nothing unless the board must be clean. */
#pragma once

#include "daemon/fit/walk.h"

/* Starts from the puzzle's tiles, with no word on them. */
void vet_start(struct puzzle *puzzle);

/* Shows a free cell's tile as the puzzle has it, or a blank if no word uses the cell. */
void vet_show_cell(struct puzzle *puzzle, uint32_t cell, bool is_used);

/* Call when a word has been laid or lifted. */
void vet_note_word(struct puzzle *puzzle, const struct puzzle_word *word);

/* Whether a cell that has been shown is in no offence. */
bool vet_cell(struct puzzle *puzzle, uint32_t cell);

/* Whether two cells that have been shown, or one given twice, are in no offence. It is for a search
 * that does not know where the words lie, so their parts are left for settle_board to judge. */
bool vet_exchange(struct puzzle *puzzle, uint32_t cell, uint32_t other);

/* Whether a word, which lies nowhere, would make no offence along the walk's whole path. If it
 * would, the walk goes back to the move that is to blame. */
bool vet_path(struct walk *walk, const struct puzzle_word *word);

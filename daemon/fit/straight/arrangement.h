/* Where the words of a word search lie. The tray's board shows the tiles that they use and the
 * fixed ones, and is blocked elsewhere. It lives in the puzzle's workspace. */
#pragma once

#include "daemon/board/rays.h"
#include "daemon/fit/puzzle.h"

/* A place for a word: a cell for each piece of a split, along one of the arrangement's rays. */
struct line {
    const struct split *split;
    uint32_t start;
    uint32_t ray;
};

/* One piece of a laid word, in the list of those that use its cell. */
struct crossing {
    uint32_t word;
    struct crossing *next;
};

struct arrangement {
    struct puzzle *puzzle;
    struct ray rays[NUMBER_OF_DIRECTIONS];
    size_t ray_count;
    size_t words_along[NUMBER_OF_DIRECTIONS]; /* for each ray */
    uint8_t *ray_of;                          /* for each word that is laid */
    struct crossing **users;                  /* for each cell */
    struct crossing **links;                  /* for each word, one for each piece */
};

/* Takes a cleared puzzle. */
bool arrangement_init(struct arrangement *arrangement, struct puzzle *puzzle);

/* Puts a word, which lies nowhere, on a line whose cells admit it. A cell that showed another piece
 * is overwritten, which the caller must undo unless it has lifted that cell's words. */
void arrangement_put(struct arrangement *arrangement, uint32_t word, struct line line);

/* Takes a word off, and blanks the cells that no other uses. */
void arrangement_lift(struct arrangement *arrangement, uint32_t word);

bool arrangement_has_word_in(const struct arrangement *arrangement, uint32_t word, uint32_t cell);

static inline uint32_t arrangement_next(const struct arrangement *arrangement, struct ray ray,
                                        uint32_t cell)
{
    const struct tray *tray = arrangement->puzzle->tray;
    return ray_next(&tray->board, tray->rules->wrap, ray, cell);
}

/* Clean boards: those on which a reader finds no slur or crude word.
 *
 * A reader sees the tiles as they lie, so no tile is swapped, and a wildcard spells nothing. A path
 * that spells a listed word is an offence, unless the user asked for it: it lies wholly on fixed
 * tiles, or wholly on the cells of a given word of which it is a part. Under the rule
 * `directions`, the paths are the straight lines in all eight. */
#pragma once

#include "daemon/board/rays.h"
#include "daemon/tray/clean_list.h"
#include "daemon/tray/random.h"
#include "daemon/tray/tray.h"

/* For a message that blames `clean`. */
#define CLEAN_OFF "clean=false (--clean=no)"

/* Looks for offences on a tray's board, whose cells may change between calls. It lives in the
 * tray's workspace, and finds nothing once that is halted. */
struct censor {
    /* The cells of the offence that was found last, in no set order. */
    uint32_t cells[WORD_LETTERS_MAX];
    size_t cell_count;

    bool excuses_anywhere; /* a part of a given word is no offence, wherever it lies */
    uint64_t steps;        /* a measure of its work so far, which is the same on every machine */

    const struct tray *tray;
    struct lexicon listed;
    struct rules rules; /* those of the moves alone */
    const struct dictionary *gaddag;
    const struct letter *turn;
    uint32_t *tile_symbols;   /* by tile number: those with which a walk can enter it */
    struct own_cells *words;  /* for each given word */
    struct cell_user **users; /* for each cell, the given words that lie on it */
    struct offsets *offsets;  /* to a cell's neighbours, for each set of sides that it is on */
    bool may_go_back;         /* the walk's first cell need not be the word's */
    struct ray ray;           /* under the rule `directions`, the one in which the word is read */
    uint32_t letters[2 * WORD_LETTERS_MAX]; /* of the walk, outwards from the middle */
};

/* The board must have all its tiles by now. No word lies anywhere
 * yet. */
bool censor_init(struct censor *censor, const struct tray *tray, const struct clean_list *list);

/* Says where one of the tray's words lies from now on. With a length of 0, it lies nowhere. */
void censor_place_word(struct censor *censor, size_t word, struct placement placement);

/* The same for all of them, from the tray's `placements`. */
void censor_place_words(struct censor *censor);

/* Whether some offence has this cell. */
bool censor_find_through(struct censor *censor, uint32_t cell);

/* Finds one offence for each cell in which any starts, and returns their number. `note`, which may
 * be NULL, is called for each. It may change the board, but the scan may miss what that spells. */
size_t censor_scan(struct censor *censor, void (*note)(const struct censor *censor, void *context),
                   void *context);

/* A random cell of the last offence for which `locked` has TILE_UNSET; or else NO_CELL. */
uint32_t censor_pick_cell(const struct censor *censor, const uint16_t *locked,
                          struct random *random);

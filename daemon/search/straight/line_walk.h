/* Walks one straight line from its first cell, and tries every way in which its tiles can spell a
 * dictionary's words, or one given word. */
#pragma once

#include "daemon/board/rays.h"
#include "daemon/search/solution.h"

/* Set the first group of fields, and zero the rest. It lives in the board's workspace. */
struct line_walk {
    const struct board *board;
    const struct scoring *scoring;
    const struct dictionary *dictionary; /* or NULL, for the word of `letters` */
    const uint32_t *letters;
    size_t longest; /* the letters of that word, or the most that a dictionary's may have */
    /* Is given each path that spells a word, with that word's node and number of letters. */
    bool (*take)(struct line_walk *walk, uint32_t node, size_t length, const struct path *path);

    /* If one path of each word is enough, it may have a zeroed byte for each node. The walk then
     * keeps out of the parts of the trie whose words it has all reached. */
    uint8_t *progress;

    struct ray rays[NUMBER_OF_DIRECTIONS];
    size_t ray_count;
    size_t ray; /* that it is on */
    struct line_frame *frames;
    struct move *moves;
    size_t steps;
};

/* `longest` may be made smaller afterwards. */
bool line_walk_init(struct line_walk *walk);

/* A path of one tile lies on every ray, and is taken only on the first. */
bool line_walk_run(struct line_walk *walk, uint32_t start, size_t ray);

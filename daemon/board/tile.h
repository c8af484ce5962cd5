/* One tile: what it can spell, its marks, and its wire notation. */
#pragma once

#include "common/text/letters.h"

enum { FACE_LETTERS_MAX = 8, TILE_FACES_MAX = 8 };

/* One thing that a tile can spell. */
struct face {
    uint8_t length;
    bool only_first, only_last;
    uint32_t letters[FACE_LETTERS_MAX];
};

/* Whether a face may stand on a tile that is, or is not, the first and the last of its path. */
static inline bool face_may_stand(const struct face *face, bool is_first, bool is_last)
{
    return (!face->only_first || is_first) && (!face->only_last || is_last);
}

/* Whether a face spells the letters from `at` on, in a word of `length` letters. */
static inline bool face_spells(const struct face *face, const uint32_t *word, size_t length,
                               size_t at)
{
    const size_t end = at + face->length;
    if (end > length || face->letters[0] != word[at])
        return false;
    for (size_t i = 1; i < face->length; i++)
        if (face->letters[i] != word[at + i])
            return false;
    return face_may_stand(face, at == 0, end == length);
}

enum tile_trait {
    TRAIT_WILD = 1,
    TRAIT_EITHER = 2,  /* several faces */
    TRAIT_AFFIX = 4,   /* a face that is only first or only last */
    TRAIT_LONG = 8,    /* a face of several letters */
    TRAIT_MARKED = 16, /* a bonus */
    TRAIT_OWN_VALUE = 32,
    TRAIT_GEM = 64,
};

/* A blocked tile has no faces and is not wild. */
struct tile {
    uint8_t traits;
    uint8_t face_count;
    uint16_t letter_multiplier, word_multiplier;
    uint32_t value; /* with TRAIT_OWN_VALUE */
    struct face faces[TILE_FACES_MAX];
};

/* The tiles that every board has, after a to z. */
enum { TILE_QU = 26, TILE_BLOCKED, TILE_WILD, TILE_BUILT_IN };

extern const struct tile built_in_tiles[TILE_BUILT_IN];

static inline bool tile_is_blocked(const struct tile *tile)
{
    return tile->face_count == 0 && !(tile->traits & TRAIT_WILD);
}

/* Reads a letter or a bracket. */
bool tile_parse(struct tile *tile, struct span text, const struct folding *folding,
                struct error *error);

/* Reads a bracket such as (*:dw), and gives a blocked tile that has its marks. */
bool tile_parse_marks(struct tile *tile, struct span text, struct error *error);

void tile_print(const struct tile *tile, bool q_is_qu, struct buffer *out);

/* Appends a tile with the marks of another as well. Where both have a value, the other's counts. */
void tile_print_marked(const struct tile *tile, const struct tile *marks, struct buffer *out);

bool face_equal(const struct face *a, const struct face *b);
bool tile_equal(const struct tile *a, const struct tile *b);

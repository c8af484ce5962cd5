/* A dictionary, rules and a board, for the product and for the reference solver alike. */
#pragma once

#include "daemon/search/solution.h"
#include "daemon/tray/random.h"
#include "tests/reference/reference.h"
#include "tests/unit/unit.h"

/* What a random scene may hold, beyond what every method takes. */
enum feature {
    WITH_CHOICES = 1, /* faces, marks, wrapping and reuse */
    WITH_WILDS = 2,
    WITH_SWAPS = 4,
    WITH_FEW = 8, /* only a few tiles are anything but a letter */
    WITH_ALL = WITH_CHOICES | WITH_WILDS | WITH_SWAPS,
};

struct scene {
    struct random random;
    size_t alphabet;
    struct buffer words, extra, banned, keys, text;
    struct dictionary *dictionary;
    struct lexicon lexicon;
    struct rules rules;
    struct workspace *workspace;
    struct board board;
    struct reference reference;
};

/* `words` are separated by commas; `keys` differ from the default rules. */
void scene_given(struct scene *scene, const char *words, const char *keys, const char *board);

/* A seed always gives the same scene. */
void scene_random(struct scene *scene, uint64_t seed, uint32_t rows, uint32_t columns,
                  unsigned features);

/* Fails the test, showing the scene, unless the condition holds. */
#define SCENE_EXPECT(scene, condition) scene_expect(scene, condition, #condition)
void scene_expect(struct scene *scene, bool holds, const char *condition);

/* Fails unless the path is a legal one that spells `key` and has the score that it claims. */
void scene_check_path(struct scene *scene, const struct path *path, struct span key);

void scene_free(struct scene *scene);

static inline uint32_t scene_below(struct scene *scene, size_t limit)
{
    return (uint32_t)random_below(&scene->random, limit);
}

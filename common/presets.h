/* The games and the dice that are built in. docs/rules.md gives the source of every number. */
#pragma once

#include "common/rules.h"

#define PRESET_DEFAULT "classic"
#define DICE_SET_NAMES "classic4, new4, big5, master5 and superbig6"

struct preset {
    const char *name;
    const char *keys; /* the fields that differ from classic, as on the wire */
};

extern const struct preset presets[];
extern const size_t preset_count;

/* Fails, naming the presets, if there is none of this name. */
bool preset_load(struct span name, struct rules *rules, struct error *error);

/* The dice of a named set, parted by commas, or NULL. Seeded boards depend on their order. */
const char *dice_set_find(struct span name);

/* The games that are built in. docs/rules.md gives the source of every number. */
#pragma once

#include "common/rules/rules.h"

#define PRESET_DEFAULT "classic"

struct preset {
    const char *name;
    const char *keys; /* the fields that differ from classic, as on the wire */
};

extern const struct preset presets[];
extern const size_t preset_count;

/* Fails, naming the presets, if there is none of this name. */
bool preset_load(struct span name, struct rules *rules, struct error *error);

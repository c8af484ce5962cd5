/* Rules written in YAML: a file of their own, or a part of the daemon's configuration. */
#pragma once

#include "common/rules/rules.h"
#include "common/text/yaml_tree.h"

/* Whether `name` is taken as a file and not as the name of a rule set. */
bool rules_name_is_file(const char *name);

/* Reads a map of rule keys. It starts from the preset that `extends` names, else from classic. */
bool rules_from_item(const struct yaml_item *map, struct rules *rules, struct error *error);

/* The same for a whole file, which must have a key. */
bool rules_from_file(const char *path, struct rules *rules, struct error *error);

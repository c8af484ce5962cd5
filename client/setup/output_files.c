#include "client/setup/output_files.h"

#include "common/base/file.h"
#include "common/base/whole_file.h"
#include "common/rules/dice_file.h"
#include "common/rules/rules_file.h"
#include "common/text/tier_file.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* The file of dice that a rules file names, or NULL. A pipe is left for its real reader. */
static char *dice_file_of(const char *rules)
{
    struct yaml_item root = {0};
    struct error unheeded;
    const struct yaml_item *dice = is_regular(rules) && yaml_tree_read(rules, &root, &unheeded)
                                       ? yaml_item_find(&root, key_table[KEY_DICE].name)
                                       : NULL;
    char *path = dice && dice->kind == ITEM_SCALAR && dice_name_is_file(dice->text)
                     ? file_beside(rules, dice->text)
                     : NULL;
    yaml_tree_free(&root);
    return path;
}

/* Whether an option makes the command read the file at `path`. */
static bool reads(const struct option_use *use, const char *path)
{
    const bool is_rules_file = use->id == KEY_RULES && rules_name_is_file(use->value);
    const bool is_dice_file = use->id == KEY_DICE && dice_name_is_file(use->value);
    if (use->id == OPTION_SVG || use->id == OPTION_SHEET || use->id == OPTION_STATE ||
        !(option_row(use->id)->type == TYPE_FILE || is_rules_file || is_dice_file))
        return false;
    struct tier_file tier = {0};
    if (use->id == OPTION_TIER)
        tier_file_parse(&tier, use->value, &(struct error){0});
    char *other = is_rules_file ? dice_file_of(use->value) : tier.path;
    const bool is_read = file_is_same(use->value, path) || (other && file_is_same(other, path));
    free(other);
    return is_read;
}

/* What writing `path` would destroy, or NULL. */
static const char *find_victim(const struct options *options, const char *path)
{
    if (!is_regular(path))
        return NULL;
    for (const struct option_use *use = options->uses; use < options->uses + options->use_count;
         use++)
        if (reads(use, path))
            return file_is_same(use->value, path) ? use->value : path;
    if (file_is_same("/dev/stdin", path))
        return "the standard input";
    return file_is_same("/dev/stdout", path) ? "the standard output" : NULL;
}

bool output_files_check(struct client *client)
{
    static const unsigned outputs[] = {OPTION_SHEET, OPTION_SVG, OPTION_STATE};
    struct error *error = &client->error;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *name = option_row(outputs[i])->name;
        const char *path = client_option(client, outputs[i]);
        if (!path)
            continue;
        if (strcmp(path, "-") == 0)
            return FAIL(error, ERROR_BAD_VALUE,
                        "--%s takes a file, since standard output has the answer", name);
        const char *victim = find_victim(&client->options, path);
        if (victim)
            return FAIL(error, ERROR_BAD_REQUEST, "--%s would overwrite %s; name another file",
                        name, victim);
        for (size_t k = 0; k < i; k++)
            if (client_option(client, outputs[k]) &&
                whole_file_is_same(client_option(client, outputs[k]), path))
                return FAIL(error, ERROR_BAD_REQUEST, "--%s and --%s name the same file",
                            option_row(outputs[k])->name, name);
        /* A finished proof only reads its state, and any other saves it before it starts. */
        if (outputs[i] != OPTION_STATE && !whole_file_check(path, error))
            return false;
        client->output.has_file_too = true;
    }
    return true;
}

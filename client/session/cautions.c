#include "client/session/cautions.h"

#include "common/base/file.h"
#include "common/base/places.h"
#include "common/protocol/flags.h"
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
    if (use->id == OPTION_SVG || use->id == OPTION_SHEET ||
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

static bool check_output(struct client *client, unsigned id)
{
    const struct options *options = &client->options;
    const char *name = option_row(id)->name;
    const char *path = client_option(client, id);
    const char *input = NULL;
    if (path && strcmp(path, "-") == 0)
        return FAIL(&client->error, ERROR_BAD_VALUE,
                    "--%s takes a file, since standard output has the answer", name);
    if (!path || !is_regular(path))
        return true;
    for (size_t i = 0; i < options->use_count; i++)
        if (reads(&options->uses[i], path))
            input = file_is_same(options->uses[i].value, path) ? options->uses[i].value : path;
    if (!input && file_is_same(SYSTEM_WORDS, path))
        input = SYSTEM_WORDS;
    if (!input && file_is_same("/dev/stdin", path))
        input = "the standard input";
    return !input ||
           FAIL(&client->error, ERROR_BAD_REQUEST,
                "--%s would overwrite %s, which is an input; name another file", name, input);
}

/* Whether two paths lead to one file, or would once it is made. */
static bool is_one_place(const char *a, const char *b)
{
    char *folders[] = {file_beside(a, "."), file_beside(b, ".")};
    const bool is_one = file_is_same(a, b) || (file_is_same(folders[0], folders[1]) &&
                                               strcmp(basename(a), basename(b)) == 0);
    free(folders[0]);
    free(folders[1]);
    return is_one;
}

/* A sheet is written last, and would take the place of another output. */
static bool check_sheet_is_apart(struct client *client)
{
    const char *sheet = client_option(client, OPTION_SHEET);
    const char *picture = client_option(client, OPTION_SVG);
    if (sheet && picture && is_one_place(sheet, picture))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "--sheet and --svg name the same file");
    return !sheet || !is_regular(sheet) || !file_is_same("/dev/stdout", sheet) ||
           FAIL(&client->error, ERROR_BAD_REQUEST,
                "--sheet would overwrite the standard output; name another file");
}

static void remark_on_stray(struct output *output, const struct option_use *use)
{
    const struct key *row = option_row(use->id);
    struct buffer flag = {0};
    flag_add_name(&flag, row);
    if (row->verbs == WITH_RULES)
        output_remark(
            output,
            "--%s is on, and \"%s\" is taken as an argument; write --%s=%s if it is the value",
            buffer_string(&flag), use->stray, buffer_string(&flag), use->stray);
    else
        output_remark(output,
                      "--%s is on, since it takes no value, and \"%s\" is taken as an argument",
                      buffer_string(&flag), use->stray);
    buffer_free(&flag);
}

bool cautions_check(struct client *client)
{
    const struct options *options = &client->options;
    for (size_t i = 0; i < options->use_count; i++)
        if (options->uses[i].stray)
            remark_on_stray(&client->output, &options->uses[i]);
    return check_output(client, OPTION_SVG) && check_output(client, OPTION_SHEET) &&
           check_sheet_is_apart(client);
}

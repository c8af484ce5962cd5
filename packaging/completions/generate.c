/* Fills in a completion script from the tables of commands and options. It copies standard input to
 * standard output, and replaces each @NAME@ that `blanks` lists. */
#include "client/commands/commands.h"
#include "common/base/file.h"
#include "common/protocol/flags.h"
#include "common/rules/dice.h"
#include "common/rules/presets.h"

#include <stdio.h>

static bool is_common(unsigned id)
{
    return option_suits(id, 0);
}

static bool is_list_option(unsigned id)
{
    return is_common(id) && key_is_list_option(option_row(id)) && id < NUMBER_OF_KEYS;
}

static bool is_switch(unsigned id)
{
    return option_row(id)->option != NO_OPTION && option_row(id)->type == TYPE_BOOLEAN;
}

static bool is_file(unsigned id)
{
    return option_row(id)->type == TYPE_FILE;
}

static void add_flag(struct buffer *out, unsigned id)
{
    buffer_add_text(out, "--");
    flag_add_name(out, option_row(id));
}

/* Appends the values that an option offers, each after a space. Returns whether it has any. */
static bool add_values(struct buffer *out, unsigned id)
{
    size_t start = out->size;
    for (const char *const *choice = option_row(id)->choices; *choice; choice++)
        buffer_printf(out, " %s", *choice);
    for (size_t i = 0; id == KEY_RULES && i < preset_count; i++)
        buffer_printf(out, " %s", presets[i].name);
    for (size_t i = 0; id == KEY_DICE && i < dice_set_count; i++)
        buffer_printf(out, " %s", dice_sets[i].name);
    return out->size > start;
}

static void add_presets(struct buffer *out)
{
    add_values(out, KEY_RULES);
}

static void add_bash_option(struct buffer *out, unsigned id)
{
    buffer_add_byte(out, ' ');
    add_flag(out, id);
}

static void add_bash_values(struct buffer *out)
{
    for (unsigned id = 0; id < NUMBER_OF_OPTIONS; id++) {
        size_t start = out->size;
        buffer_add_text(out, "\n    ");
        add_flag(out, id);
        buffer_add_text(out, ") offers='");
        if (add_values(out, id))
            buffer_add_text(out, "' ;;");
        else
            out->size = start;
    }
}

static void add_bash_commands(struct buffer *out)
{
    for (const struct command *command = commands; command->name; command++)
        buffer_printf(out, " %s", command->name);
}

/* The text stands within single quotes. */
static void add_zsh_text(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("[]:", *text))
            buffer_add_byte(out, '\\');
        if (*text == '\'')
            buffer_add_text(out, "'\\'");
        buffer_add_byte(out, *text);
    }
}

static void add_zsh_option(struct buffer *out, unsigned id)
{
    buffer_add_text(out, "\n    '*");
    add_flag(out, id);
    buffer_add_text(out, is_switch(id) ? "[" : "=[");
    add_zsh_text(out, option_row(id)->help);
    buffer_add_text(out, is_switch(id) ? "]" : "]:value:");
    size_t start = out->size;
    buffer_add_byte(out, '(');
    if (id != KEY_RULES && add_values(out, id)) {
        buffer_add_byte(out, ')');
    } else {
        out->size = start;
        buffer_add_text(out, id == KEY_RULES ? "_bogglectl_rules" : (is_file(id) ? "_files" : ""));
    }
    buffer_add_byte(out, '\'');
}

static void add_zsh_commands(struct buffer *out)
{
    for (const struct command *command = commands; command->name; command++) {
        buffer_printf(out, "\n    '%s:", command->name);
        add_zsh_text(out, command->summary);
        buffer_add_byte(out, '\'');
    }
}

/* Appends an arm of a case statement for each command, with its own options between two texts. */
static void add_arms(struct buffer *out, void (*add)(struct buffer *out, unsigned id),
                     const char *before, const char *after)
{
    for (const struct command *command = commands; command->name; command++) {
        buffer_printf(out, "\n    %s) %s", command->name, before);
        for (unsigned id = 0; id < NUMBER_OF_OPTIONS; id++)
            if (option_suits(id, command_sets(command)) && !is_common(id))
                add(out, id);
        buffer_printf(out, "%s ;;", after);
    }
}

static void add_bash_arms(struct buffer *out)
{
    add_arms(out, add_bash_option, "echo '", "'");
}

static void add_zsh_arms(struct buffer *out)
{
    add_arms(out, add_zsh_option, "own=(", ")");
}

/* A blank is filled by `fill`, or else by `add` for each option that `picks` takes. */
static const struct blank {
    const char *name;
    void (*fill)(struct buffer *out);
    void (*add)(struct buffer *out, unsigned id);
    bool (*picks)(unsigned id);
} blanks[] = {
    {"@PRESETS@", .fill = add_presets},
    {"@BASH_COMMANDS@", .fill = add_bash_commands},
    {"@BASH_VALUES@", .fill = add_bash_values},
    {"@BASH_OWN_OPTIONS@", .fill = add_bash_arms},
    {"@BASH_COMMON_OPTIONS@", .add = add_bash_option, .picks = is_common},
    {"@BASH_LIST_OPTIONS@", .add = add_bash_option, .picks = is_list_option},
    {"@BASH_SWITCHES@", .add = add_bash_option, .picks = is_switch},
    {"@BASH_FILE_OPTIONS@", .add = add_bash_option, .picks = is_file},
    {"@ZSH_COMMANDS@", .fill = add_zsh_commands},
    {"@ZSH_OWN_OPTIONS@", .fill = add_zsh_arms},
    {"@ZSH_COMMON_OPTIONS@", .add = add_zsh_option, .picks = is_common},
    {"@ZSH_LIST_OPTIONS@", .add = add_zsh_option, .picks = is_list_option},
};

/* Takes a blank, or else one byte, off `rest`. */
static void copy_next(struct span *rest, struct buffer *out)
{
    const struct blank *blank = blanks;
    while (blank < blanks + COUNT_OF(blanks) && !span_starts(*rest, blank->name))
        blank++;
    if (blank == blanks + COUNT_OF(blanks)) {
        buffer_add_byte(out, rest->data[0]);
        *rest = span_after(*rest, 1);
        return;
    }
    *rest = span_after(*rest, strlen(blank->name));
    if (blank->fill)
        blank->fill(out);
    for (unsigned id = 0; !blank->fill && id < NUMBER_OF_OPTIONS; id++)
        if (blank->picks(id))
            blank->add(out, id);
}

int main(void)
{
    struct buffer script = {0};
    struct buffer out = {0};
    struct error error;
    bool ok = file_read("/dev/stdin", MIB, &script, &error);
    for (struct span rest = buffer_span(&script); ok && rest.size;)
        copy_next(&rest, &out);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    ok = ok && file_write_all(fileno(stdout), buffer_span(&out));
    buffer_free(&script);
    buffer_free(&out);
    return !ok;
}

#include "client/session/cautions.h"

#include "common/base/file.h"
#include "common/base/places.h"
#include "common/protocol/flags.h"
#include "common/rules/rules_file.h"

#include <sys/stat.h>

static const char *input_at(const struct options *options, const char *output)
{
    struct stat status;
    if (stat(output, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    for (const struct option_use *use = options->uses; use < options->uses + options->use_count;
         use++)
        if (use->id != OPTION_SVG &&
            (option_row(use->id)->type == TYPE_FILE ||
             (use->id == KEY_RULES && rules_name_is_file(use->value))) &&
            file_is_same(use->value, output))
            return use->value;
    if (file_is_same(SYSTEM_WORDS, output))
        return SYSTEM_WORDS;
    return file_is_same("/dev/stdin", output) ? "the standard input" : NULL;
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
    const char *picture = client_option(client, OPTION_SVG);
    for (size_t i = 0; i < options->use_count; i++)
        if (options->uses[i].stray)
            remark_on_stray(&client->output, &options->uses[i]);
    if (picture && strcmp(picture, "-") == 0)
        return FAIL(&client->error, ERROR_BAD_VALUE,
                    "--svg takes a file, since standard output has the answer");
    const char *input = picture ? input_at(options, picture) : NULL;
    return !input || FAIL(&client->error, ERROR_BAD_REQUEST,
                          "--svg would overwrite %s, which is an input; name another file", input);
}

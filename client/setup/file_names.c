#include "client/setup/file_names.h"

#include "common/text/list_notes.h"

#include <sys/stat.h>

static bool has_rows_of_one_length(struct span text)
{
    const size_t length = span_cut(&text, '/').size;
    while (text.data)
        if (span_cut(&text, '/').size != length)
            return false;
    return true;
}

/* The last row of a board can end in the same way, as in abcde/f.csv. */
static bool ends_like_file(const char *argument)
{
    const char *stop = strrchr(argument, '.');
    return stop &&
           list_is_among(span_of(stop + 1), "txt text csv tsv json jsonl md dat xlsx pdf") &&
           !(strchr(argument, '/') && has_rows_of_one_length(span_of(argument)));
}

bool file_names_refuse(struct client *client, const char *argument, const char *option)
{
    struct stat status;
    const bool exists = stat(argument, &status) == 0 && !S_ISDIR(status.st_mode);
    if (ends_like_file(argument) || (exists && strpbrk(argument, "./")))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "\"%.200s\" looks like a file's name; to read the file, give %s before it",
                    argument, option);
    if (exists)
        output_remark(&client->output,
                      "\"%s\" is taken as it is typed; to read that file, give %s before it",
                      argument, option);
    return true;
}

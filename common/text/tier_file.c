#include "common/text/tier_file.h"

#include <sys/stat.h>

bool tier_file_parse(struct tier_file *file, const char *text, struct error *error)
{
    const char *colon = strrchr(text, ':');
    struct stat status;
    *file = (struct tier_file){0};
    const bool is_cut = colon && colon > text && lstat(text, &status) != 0 &&
                        span_to_number(span_of(colon + 1), &file->entry_limit);
    file->path =
        is_cut ? span_duplicate((struct span){text, (size_t)(colon - text)}) : duplicate(text);
    return !is_cut || file->entry_limit > 0 ||
           FAIL(error, ERROR_BAD_VALUE, "%s: a tier takes FILE or FILE:N, with N from 1", text);
}

bool tier_lists_check(uint64_t count, struct error *error)
{
    return count <= TIER_LISTS_MAX ||
           FAIL(error, ERROR_TOO_LARGE, "more than the limit of %d lists of tiers", TIER_LISTS_MAX);
}

const char *tier_explain_emptiness(const char *path, size_t tier, struct error *warning)
{
    error_format(warning, ERROR_BAD_WORDS,
                 "%s: tier %zu has no words, since this list holds none of the dictionary's%s",
                 path, tier,
                 tier > 1 ? " that an earlier list does not; put the commonest first" : "");
    return warning->message;
}

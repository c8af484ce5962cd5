#include "daemon/fit/unplaced.h"

enum { LAST_NAME_ROOM = 100 }; /* for one more name, and the count of the rest */

const char *unplaced_names(const struct unplaced *unplaced, const struct wanted_word *words,
                           char text[UNPLACED_NAMES_SIZE])
{
    const size_t known = size_min(unplaced->count, UNPLACED_NAMED_MAX);
    struct buffer names = {0};
    size_t named = 0;
    for (; named < known && names.size < UNPLACED_NAMES_SIZE - LAST_NAME_ROOM; named++) {
        if (named)
            buffer_add_text(&names, named + 1 == unplaced->count ? " and " : ", ");
        buffer_printf(&names, "\"%.*s\"", SHOWN(words[unplaced->words[named]].spelling));
    }
    if (named < unplaced->count)
        buffer_printf(&names, " and %zu more", unplaced->count - named);
    assert(names.size < UNPLACED_NAMES_SIZE);
    memcpy(text, buffer_string(&names), names.size + 1);
    buffer_free(&names);
    return text;
}

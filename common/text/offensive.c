#include "common/text/offensive.h"

/* data/data.mk generates these. */
extern const char offensive_text[];
extern const size_t offensive_text_size;

struct span offensive_words(void)
{
    return (struct span){offensive_text, offensive_text_size};
}

/* A binary search of the text itself, which needs no index to be built. */
bool offensive_has(struct span word)
{
    for (struct span lines = offensive_words(); lines.size;) {
        size_t middle = lines.size / 2;
        while (middle > 0 && lines.data[middle - 1] != '\n')
            middle--;
        struct span later = span_after(lines, middle);
        int order = span_compare(word, span_cut(&later, '\n'));
        if (order == 0)
            return true;
        lines = order < 0 ? (struct span){lines.data, middle} : later;
    }
    return false;
}

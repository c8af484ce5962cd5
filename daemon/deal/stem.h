/* The start of a word, which its other forms share in most languages. */
#pragma once

#include "common/base/utf8.h"

/* A folded key without its last `letters`, but never without its first. */
static inline struct span stem_of(struct span key, size_t letters)
{
    struct span ending = key;
    for (size_t kept = size_max(utf8_length(key), letters + 1) - letters; kept; kept--)
        utf8_next(&ending);
    return (struct span){key.data, key.size - ending.size};
}

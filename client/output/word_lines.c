#include "client/output/word_lines.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* It looks at this much of a line, and copies its values in whole blocks. */
enum { BLOCK = 16, WINDOW = 64, REACH = 2 * WINDOW };

/* What a format writes before each value, and at the end. A word is only letters, so it needs no
 * escapes. */
struct joints {
    const char *word, *score, *path, *tier, *end_after_path, *end_after_tier;
};

/* A bit for each space or line end in a block. */
static inline uint64_t gaps_in(const char *block)
{
#ifdef __SSE2__
    const __m128i bytes = _mm_loadu_si128((const __m128i *)block);
    const __m128i is_gap = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(' ')), bytes);
    return (uint64_t)_mm_movemask_epi8(is_gap);
#else
    uint64_t gaps = 0;
    for (size_t i = 0; i < BLOCK; i++)
        gaps |= (uint64_t)((uint8_t)block[i] <= ' ') << i;
    return gaps;
#endif
}

/* Takes the first gap off a set, and returns its place. With none left, that is the window's last.
 */
static inline size_t take_gap(uint64_t *gaps)
{
    const size_t place = (size_t)__builtin_ctzll(*gaps | UINT64_C(1) << (WINDOW - 1));
    *gaps &= *gaps - 1;
    return place;
}

ALWAYS_INLINE bool has_at(const char *place, const char *text)
{
    return memcmp(place, text, strlen(text)) == 0;
}

/* Writes a joint, and then what lies between `lead` and `end`, which is at most `room` bytes. */
ALWAYS_INLINE char *put(char *to, const char *joint, const char *from, const char *lead,
                        const char *end, size_t room)
{
    to = mempcpy(to, joint, strlen(joint));
    memcpy(to, from + strlen(lead), room);
    return to + (end - from) - strlen(lead);
}

/* Returns the end of what it wrote, or NULL if the line is not a usual one. */
ALWAYS_INLINE char *copy_line(const char **line, char *to, struct joints joints)
{
    const char *word = *line;
    uint64_t gaps = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < WINDOW; at += BLOCK)
        gaps |= gaps_in(word + at) << at;
    gaps &= gaps - 1; /* that after the tag */
    const char *score = word + take_gap(&gaps);
    const char *path = word + take_gap(&gaps);
    const char *end = word + take_gap(&gaps);
    if (UNLIKELY(!has_at(word, "word ") || !has_at(score, " score=") || !has_at(path, " path=") ||
                 path - score > BLOCK || score - word > 2 * (ptrdiff_t)BLOCK))
        return NULL;
    while (UNLIKELY((uint8_t)*end > ' ')) /* a long path runs past the window */
        if (++end - path > WINDOW)
            return NULL;
    to = put(to, joints.word, word, "word ", score, 2 * (size_t)BLOCK);
    to = put(to, joints.score, score, " score=", path, BLOCK);
    to = put(to, joints.path, path, " path=", end, WINDOW);
    if (*end == '\n') {
        *line = end + 1;
        return mempcpy(to, joints.end_after_path, strlen(joints.end_after_path));
    }
    const char *tier = end;
    end += strlen(" tier=1");
    if (!has_at(tier, " tier=") || *end != '\n')
        return NULL;
    to = put(to, joints.tier, tier, " tier=", end, 1);
    *line = end + 1;
    return mempcpy(to, joints.end_after_tier, strlen(joints.end_after_tier));
}

/* Takes the lines that start before `end`, past which it may read. Returns how many bytes it took.
 */
ALWAYS_INLINE size_t copy_lines(const char *start, const char *end, struct buffer *out,
                                struct joints joints)
{
    /* A line has at least 22 bytes, and grows by less than that. */
    char *to = buffer_reserve(out, 2 * ((size_t)(end - start) + REACH + BLOCK));
    const char *line = start;
    for (char *next; line < end && (next = copy_line(&line, to, joints));)
        to = next;
    out->size = (size_t)(to - out->data);
    return (size_t)(line - start);
}

/* The last lines go by way of a copy, so that nothing is read past their end. */
ALWAYS_INLINE void take_lines(struct span *lines, struct buffer *out, struct joints joints)
{
    enum { TAIL = REACH + BLOCK };
    char tail[2 * TAIL];
    if (lines->size > TAIL)
        *lines = span_after(*lines,
                            copy_lines(lines->data, lines->data + lines->size - TAIL, out, joints));
    if (lines->size == 0 || lines->size > TAIL)
        return;
    memset(mempcpy(tail, lines->data, lines->size), 0, TAIL);
    *lines = span_after(*lines, copy_lines(tail, tail + lines->size, out, joints));
}

void word_lines_to_tsv(struct span *lines, struct buffer *out)
{
    take_lines(lines, out, (struct joints){"", "\t", "\t", "\t", "\n", "\n"});
}

void word_lines_to_json(struct span *lines, struct buffer *out)
{
    take_lines(lines, out,
               (struct joints){"{\"word\":\"", "\",\"score\":", ",\"path\":[", "],\"tier\":", "]},",
                               "},"});
}

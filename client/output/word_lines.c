#include "client/output/word_lines.h"

enum { BLOCK = 16 };

/* What a format writes before each value, and at the end. A word is only letters, so it needs no
 * escapes. */
struct joints {
    const char *word, *score, *path, *tier, *end_after_path, *end_after_tier;
};

struct copying {
    const char *from, *end;
    char *to;
};

/* The place of the first space or line end among eight bytes, or 8. */
static inline size_t first_gap(const char *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t eight = 0;
    memcpy(&eight, bytes, sizeof eight);
    uint64_t gaps = (eight - ones * '!') & ~eight & ones * 0x80;
    return ((size_t)__builtin_ctzll(gaps | UINT64_C(1) << 63) + !gaps) / 8;
}

ALWAYS_INLINE void put(struct copying *copying, const char *text)
{
    copying->to = mempcpy(copying->to, text, strlen(text));
}

/* Replaces `lead` with `joint`, and copies what follows up to a space or line end, a block at a
 * time. Returns false if the lead is not there, or the text ends within a block. */
ALWAYS_INLINE bool copy_value(struct copying *copying, const char *lead, const char *joint)
{
    if ((size_t)(copying->end - copying->from) < strlen(lead) ||
        memcmp(copying->from, lead, strlen(lead)) != 0)
        return false;
    put(copying, joint);
    for (copying->from += strlen(lead); copying->end - copying->from >= BLOCK;) {
        size_t size = first_gap(copying->from);
        size += first_gap(copying->from + 8) * (size / 8);
        memcpy(copying->to, copying->from, BLOCK);
        copying->from += size;
        copying->to += size;
        if (size < BLOCK)
            return true;
    }
    return false;
}

ALWAYS_INLINE bool copy_line(struct copying *copying, struct joints joints)
{
    if (!copy_value(copying, "word ", joints.word) ||
        !copy_value(copying, " score=", joints.score) ||
        !copy_value(copying, " path=", joints.path))
        return false;
    if (*copying->from == '\n')
        put(copying, joints.end_after_path);
    else if (copy_value(copying, " tier=", joints.tier) && *copying->from == '\n')
        put(copying, joints.end_after_tier);
    else
        return false;
    copying->from++;
    return true;
}

ALWAYS_INLINE void copy_lines(struct span *lines, struct buffer *out, struct joints joints)
{
    /* A line has at least 22 bytes, and grows by less than that. */
    char *room = buffer_reserve(out, 2 * lines->size + 2 * (size_t)BLOCK);
    struct copying done = {lines->data, lines->data + lines->size, room};
    for (struct copying next = done; copy_line(&next, joints);)
        done = next;
    out->size += (size_t)(done.to - room);
    *lines = span_after(*lines, (size_t)(done.from - lines->data));
}

void word_lines_to_tsv(struct span *lines, struct buffer *out)
{
    copy_lines(lines, out, (struct joints){"", "\t", "\t", "\t", "\n", "\n"});
}

void word_lines_to_json(struct span *lines, struct buffer *out)
{
    copy_lines(lines, out,
               (struct joints){"{\"word\":\"", "\",\"score\":", ",\"path\":[", "],\"tier\":", "]},",
                               "},"});
}

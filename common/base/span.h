/* A span is a piece of someone else's text. It owns nothing and need not end in NUL. */
#pragma once

#include "common/base/base.h"

#include <string.h>

struct span {
    const char *data;
    size_t size;
};

/* Initializes a span from a string literal. */
#define SPAN(literal)                  \
    {                                  \
        (literal), sizeof(literal) - 1 \
    }

/* For "%.*s" in messages: at most the first 60 bytes. */
#define SHOWN(span) (int)size_min((span).size, 60), ((span).data ? (span).data : "")
/* For "%.*s": all of it. */
#define WHOLE(span) (int)(span).size, ((span).data ? (span).data : "")

static inline struct span span_of(const char *text)
{
    return (struct span){text, strlen(text)};
}

/* Its `data` is NULL if `text` is. */
static inline struct span span_or_none(const char *text)
{
    return text ? span_of(text) : (struct span){0};
}

static inline bool span_equal(struct span a, struct span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool span_is(struct span span, const char *text)
{
    return span_equal(span, span_of(text));
}

static inline bool span_has(struct span span, char byte)
{
    return span.size > 0 && memchr(span.data, byte, span.size);
}

static inline struct span span_after(struct span span, size_t count)
{
    assert(count <= span.size);
    return count ? (struct span){span.data + count, span.size - count} : span;
}

static inline bool span_starts(struct span span, const char *prefix)
{
    return span.size >= strlen(prefix) && memcmp(span.data, prefix, strlen(prefix)) == 0;
}

/* Returns the text before the first `separator`, or all of it, and leaves in `rest` what follows.
 * When there was no separator, `rest->data` becomes NULL. */
static inline struct span span_cut(struct span *rest, char separator)
{
    struct span head = *rest;
    const char *at = head.size ? memchr(head.data, separator, head.size) : NULL;
    size_t before = at ? (size_t)(at - head.data) : head.size;
    *rest = before < head.size ? span_after(head, before + 1) : (struct span){0};
    head.size = before;
    return head;
}

bool span_ends(struct span span, const char *suffix);
size_t span_count(struct span span, char byte);

/* Byte order, which for UTF-8 is code-point order. */
int span_compare(struct span a, struct span b);

/* Returns a copy that ends in NUL. The caller frees it. */
char *span_duplicate(struct span span);

/* Each returns false unless the whole span is a value of its kind. */
bool span_to_number(struct span span, uint64_t *number);
bool span_to_thousandths(struct span span, uint64_t *thousandths); /* 1.5 gives 1500 */
bool span_to_boolean(struct span span, bool *boolean);
bool span_to_part(struct span span, uint64_t *part, uint64_t *parts);    /* 2/8; from 1/N to N/N */
bool span_to_shape(struct span span, uint32_t *rows, uint32_t *columns); /* 3x4, or 4 for 4x4 */

/* The kinds of reply line of replies.def. */
#pragma once

#include "common/protocol/reply_lines.h"

/* A tsv column is a field or one of these, perhaps with the flags that follow. */
enum column {
    COLUMN_TAG = NUMBER_OF_FIELDS,
    COLUMN_NAME,
    COLUMN_LABEL, /* the field that is not `value`, with its key */
    COLUMN_END,
    IF_PRESENT = 0x100,   /* a line without the field has no such column */
    AS_YES_OR_NO = 0x200, /* for true and false */
    OF_NESTED = 0x400,    /* of each line that is nested in this one, separated by spaces */
    COLUMN_FLAGS = IF_PRESENT | AS_YES_OR_NO | OF_NESTED,
};

static_assert(COLUMN_END < IF_PRESENT, "a column's flags lie above its number");

struct reply_kind {
    uint64_t verbs; /* of enum verb_set */
    const char *tag;
    const char *second_tag; /* or NULL */

    /* In JSON each line is an object in this array. With none, its members join the reply's own. */
    const char *array;
    bool tag_is_answer; /* the first tag means yes, and the second no */
    bool is_nested;     /* the array is in each object of the kind before, which `parent` names */
    enum field_id parent;
    const char *name; /* the member that holds the line's name; NULL for the "ok" */
    enum field_type name_type, value_type;

    const unsigned *columns; /* ended by COLUMN_END; or NULL if it gives no tsv row */
};

/* Ended by one whose tag is NULL. */
extern const struct reply_kind reply_kinds[];

static inline bool reply_kind_suits(const struct reply_kind *kind, enum verb verb)
{
    return kind->verbs & verb_table[verb].sets;
}

static inline bool reply_kind_has_tag(const struct reply_kind *kind, struct span tag)
{
    return span_is(tag, kind->tag) || (kind->second_tag && span_is(tag, kind->second_tag));
}

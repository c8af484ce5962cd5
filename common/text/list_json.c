#include "common/text/list_json.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 256 * 1024, WRAPPER_MEMBERS_MAX = 8 };

/* When an allocation fails, Jansson's lexer drops characters and goes on. So it is never shown a
 * failure: a parse takes its memory from blocks that are freed together, and is left by a jump. */
struct json_block {
    struct json_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static _Thread_local struct list_json *parsing;
static _Thread_local jmp_buf out_of_memory;

static void *take_memory(size_t size)
{
    if (!parsing)
        return allocate(size, 1);
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct json_block *block = parsing->blocks;
    if (!block || block->size - block->used < size) {
        const size_t room = size_max(size, BLOCK_BYTES);
        block = try_reallocate(NULL, sizeof *block + room);
        if (!block)
            longjmp(out_of_memory, 1);
        *block = (struct json_block){.next = parsing->blocks, .size = room};
        parsing->blocks = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

static void return_memory(void *memory)
{
    if (!parsing)
        free(memory);
}

static struct span after_spaces(struct span text)
{
    for (struct span rest = text; rest.size && utf8_is_space(utf8_next(&rest));)
        text = rest;
    return text;
}

/* Copies the string that `text` starts with, in double quotes whichever it had. */
static char *copy_string(char *to, struct span *text)
{
    const char quote = text->data[0];
    size_t i = 1;
    *to++ = '"';
    for (; i < text->size && text->data[i] != quote; i++) {
        const bool is_escape = text->data[i] == '\\' && i + 1 < text->size;
        i += is_escape;
        if (text->data[i] == '"' || (is_escape && text->data[i] != '\''))
            *to++ = '\\';
        *to++ = text->data[i];
    }
    if (i < text->size)
        *to++ = '"';
    *text = span_after(*text, size_min(i + 1, text->size));
    return to;
}

/* Turns a list as Python writes it into JSON with the same lines. JSON comes out unchanged. */
static struct span as_strict_json(struct span text)
{
    char *const start = take_memory(text.size + span_count(text, '"'));
    char *to = start;
    while (text.size) {
        const char byte = text.data[0];
        if (byte == '"' || byte == '\'') {
            to = copy_string(to, &text);
            continue;
        }
        text = span_after(text, 1);
        const struct span next = byte == ',' ? after_spaces(text) : (struct span){0};
        if (!span_starts(next, "]") && !span_starts(next, "}"))
            *to++ = byte;
    }
    return (struct span){start, (size_t)(to - start)};
}

static bool is_flat_object(json_t *value)
{
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (json_is_array(json_object_iter_value(at)) || json_is_object(json_object_iter_value(at)))
            return false;
    return json_is_object(value);
}

/* A key that is given twice hides its first value. That is harmless only if the keys are the words.
 */
static json_t *parse_value(struct span text, bool is_first, json_error_t *problem)
{
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    json_t *value = json_loadb(text.data, text.size, flags | JSON_REJECT_DUPLICATES, problem);
    if (value || !is_first || json_error_code(problem) != json_error_duplicate_key)
        return value;
    json_error_t end;
    value = json_loadb(text.data, text.size, flags, &end);
    if (!is_flat_object(value) || utf8_trim(span_after(text, (size_t)end.position)).size)
        return NULL;
    *problem = end;
    return value;
}

static json_t *parse_values(struct span text, const char *name, struct error *error)
{
    json_t *values = json_array();
    for (struct span rest = text; (rest = after_spaces(rest)).size;) {
        json_error_t problem;
        json_t *value = parse_value(rest, json_array_size(values) == 0, &problem);
        rest = span_after(rest, size_min((size_t)problem.position, rest.size));
        if (!value) {
            error_format(error, ERROR_BAD_WORDS, "%s:%zu: this is not valid JSON: %s", name,
                         utf8_line_at(text, text.size - rest.size), problem.text);
            return NULL;
        }
        json_array_append_new(values, value);
    }
    return json_array_size(values) == 1 ? json_array_get(values, 0) : values;
}

bool list_json_parse(struct list_json *json, struct span text, const char *name,
                     struct error *error)
{
    json_set_alloc_funcs(take_memory, return_memory);
    parsing = json;
    if (setjmp(out_of_memory)) {
        parsing = NULL;
        list_json_free(json);
        return FAIL_NO_MEMORY(error) || FAIL_AT(error, "%s: ", name);
    }
    json->root = parse_values(as_strict_json(text), name, error);
    parsing = NULL;
    return json->root;
}

/* What the members of an object hold. */
struct members {
    size_t count, nested, arrays, groups;
    const char *first_array;
    json_t *chosen; /* by the user */
    json_t *words;  /* the member of that name */
    json_t *named;  /* one with another usual name for a list */
};

static struct members survey_members(json_t *object, struct span column)
{
    struct members members = {.count = json_object_size(object)};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const struct span key = span_of(json_object_iter_key(at));
        json_t *value = json_object_iter_value(at);
        if (!json_is_array(value) && !json_is_object(value))
            continue;
        members.nested++;
        if (column.size && span_equal(key, column))
            members.chosen = value;
        if (list_is_among(key, "words"))
            members.words = value;
        if (list_is_among(key, "wordlist list data items entries results"))
            members.named = value;
        if (json_is_array(value) && members.arrays++ == 0)
            members.first_array = key.data;
        members.groups += json_is_array(value) && (utf8_length(key) == 1 || list_is_number(key));
    }
    return members;
}

/* The member that holds the list, if the object only wraps one, as {"version": 2, "words": []}
 * does. An array with no usual name could be one word's definition, unless it dwarfs the rest. */
static json_t *find_wrapped(json_t *object, const struct members *members)
{
    if (members->count <= WRAPPER_MEMBERS_MAX && members->words)
        return members->words;
    if (members->count <= WRAPPER_MEMBERS_MAX && members->named && members->nested == 1)
        return members->named;
    json_t *array = members->arrays == 1 ? json_object_get(object, members->first_array) : NULL;
    return members->count == 1 || json_array_size(array) > 4 * members->count ? array : NULL;
}

/* Counts the members of the list's object but `kept`, or with none, but the arrays. */
static void pass_members(struct list_json *json, const json_t *kept)
{
    for (void *at = json_object_iter(json->list); at; at = json_object_iter_next(json->list, at)) {
        const json_t *value = json_object_iter_value(at);
        if (kept ? value == kept : json_is_array(value))
            continue;
        json->members_passed++;
        if (json_is_string(value) || json_is_array(value) || json_is_object(value))
            tally_add(&json->texts_passed, 0, span_of(json_object_iter_key(at)));
    }
}

bool list_json_choose(struct list_json *json, struct span column, bool takes_column,
                      struct error *error)
{
    *json = (struct list_json){.root = json->root, .blocks = json->blocks, .list = json->root};
    while (json_is_object(json->list)) {
        if (json->used_column)
            column.size = 0;
        const struct members members = survey_members(json->list, column);
        json_t *inner = members.chosen ? members.chosen : find_wrapped(json->list, &members);
        if (inner) {
            pass_members(json, inner);
            json->used_column |= members.chosen != NULL;
            json->list = inner;
        } else if (members.arrays && members.groups == members.arrays) {
            pass_members(json, NULL);
            json->shape = JSON_GROUPS;
            return true;
        } else {
            json->shape = JSON_MEMBERS;
            return members.arrays == 0 || column.size ||
                   FAIL(error, ERROR_BAD_WORDS,
                        "the words could be the JSON's keys or a list in it, such as \"%.60s\"; %s",
                        members.first_array,
                        takes_column ? "give --column 1 for the keys, or --column and a list's name"
                                     : "put all the words in one array");
        }
    }
    return true;
}

void list_json_free(struct list_json *json)
{
    while (json->blocks) {
        struct json_block *next = json->blocks->next;
        free(json->blocks);
        json->blocks = next;
    }
    *json = (struct list_json){0};
}

#include "common/rules/dice_file.h"

#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice.h"
#include "common/rules/rules.h"
#include "common/text/encoding.h"
#include "common/text/letters.h"
#include "common/text/notation.h"

#include <ctype.h>

enum { SETS_MAX = 8 };

/* The dice between two blank lines. */
struct set {
    size_t start, end; /* in the text of all the dice */
    size_t count;
};

struct dice_file {
    struct buffer text; /* each die, and a comma after it */
    size_t faces;       /* of each die */
    struct set sets[SETS_MAX];
    size_t set_count; /* it goes on past SETS_MAX */
    bool is_in_set;
};

bool dice_name_is_file(const char *name)
{
    return name[0] && !strchr(name, ',') && strcmp(name, "none") != 0 &&
           !dice_set_find(span_of(name));
}

/* # is a blocked face too, so a comment needs a word after it. */
static bool is_comment(struct span line)
{
    size_t fences = 0;
    struct span group;
    if (!notation_next_group(&line, &group, &fences) || group.data[0] != '#')
        return false;
    while (notation_next_group(&line, &group, &fences))
        if (notation_count_tiles(group) > 2 && notation_is_bare(group))
            return true;
    return false;
}

/* The daemon has the last word, but it cannot name the line. */
static bool may_be_face(struct span face)
{
    if (!wire_is_value(face))
        return false;
    if (!notation_is_bare(face) || (face.size == 1 && span_has(span_of("#_.?*"), face.data[0])))
        return true;
    struct word_forms forms = {0};
    bool is_letters = letters_normalize_face(&(struct folding){0}, face, &forms) == FLAW_NONE;
    word_forms_free(&forms);
    return is_letters && notation_count_tiles(face) < 4;
}

/* Where faces run together, the Qu of "HIMNQuU" shows as one by its small letter. */
static struct span next_joined_face(struct span *rest, bool is_in_capitals)
{
    struct span face = notation_next_tile(rest);
    for (; is_in_capitals && rest->size && islower((uint8_t)rest->data[0]); face.size++)
        *rest = span_after(*rest, 1);
    return face;
}

static bool add_face(struct dice_file *file, struct span face, struct error *error)
{
    notation_add_group(&file->text, face, false);
    return may_be_face(face) ||
           FAIL(error, ERROR_BAD_VALUE, "\"%.*s\" is no face of a die; put one die on each line",
                SHOWN(face));
}

static bool add_faces(struct dice_file *file, struct span line, size_t *count, struct error *error)
{
    const bool is_joined = notation_count_groups(line) == 1;
    size_t fences = 0;
    bool ok = true;
    for (struct span group; ok && notation_next_group(&line, &group, &fences);) {
        size_t capitals = 0;
        for (size_t i = 0; i < group.size; i++)
            capitals += isupper((uint8_t)group.data[i]) != 0;
        for (; ok && is_joined && group.size; ++*count)
            ok = add_face(file, next_joined_face(&group, capitals > 1), error);
        if (!is_joined)
            ok = add_face(file, group, error);
        *count += !is_joined;
    }
    return ok;
}

static bool add_die(struct dice_file *file, struct span line, struct error *error)
{
    size_t faces = 0;
    file->set_count += !file->is_in_set;
    struct set *set = &file->sets[size_min(file->set_count, SETS_MAX) - 1];
    if (!file->is_in_set)
        *set = (struct set){.start = file->text.size};
    file->is_in_set = true;
    if (!add_faces(file, line, &faces, error))
        return false;
    if (file->faces && faces != file->faces)
        return FAIL(error, ERROR_BAD_VALUE,
                    "this die has %zu face%s, and the first has %zu; write # for a blank face, and "
                    "Qu for that face",
                    faces, plural(faces), file->faces);
    file->faces = faces;
    buffer_add_byte(&file->text, ',');
    set->end = file->text.size;
    set->count++;
    return true;
}

/* Blank lines separate sets only where those fill squares of different sizes. */
static bool has_sets(const struct dice_file *file)
{
    bool has_sets = file->set_count > 1 && file->set_count < SETS_MAX;
    for (size_t i = 0; has_sets && i < file->set_count; i++) {
        has_sets = notation_square_side(file->sets[i].count) > 1;
        for (size_t k = 0; k < i; k++)
            has_sets &= file->sets[k].count != file->sets[i].count;
    }
    return has_sets;
}

static struct span choose_set(const struct dice_file *file, size_t cells)
{
    if (!has_sets(file))
        return buffer_span(&file->text);
    const struct set *best = file->sets;
    for (const struct set *set = best; set < file->sets + file->set_count; set++)
        if (best->count < cells ? set->count > best->count
                                : set->count >= cells && set->count < best->count)
            best = set;
    return (struct span){file->text.data + best->start, best->end - best->start};
}

static bool read_lines(struct dice_file *file, struct span text, const char *path,
                       struct error *error)
{
    for (size_t number = 1; text.size; number++) {
        struct span line = utf8_next_line(&text);
        if (notation_count_groups(line) == 0)
            file->is_in_set = false;
        else if (!is_comment(line) && !add_die(file, line, error))
            return FAIL_AT(error, "%s:%zu: ", path, number);
    }
    if (span_count(buffer_span(&file->text), ',') < 2)
        return FAIL(error, ERROR_BAD_VALUE, "%s: holds no set of dice; put one die on each line",
                    path);
    return true;
}

bool dice_from_contents(struct buffer *contents, const char *path, size_t cells,
                        struct buffer *dice, struct error *error)
{
    struct dice_file file = {0};
    bool ok = encoding_decode_file(contents, path, error) &&
              read_lines(&file, buffer_span(contents), path, error);
    struct span set = choose_set(&file, cells);
    if (ok && set.size > RULES_DICE_BYTES)
        ok = FAIL(error, ERROR_BAD_VALUE, "%s: the dice take more than the limit of %d bytes", path,
                  RULES_DICE_BYTES - 1);
    if (ok) /* without the last comma */
        buffer_printf(dice, "%.*s", (int)set.size - 1, set.data);
    buffer_free(&file.text);
    return ok;
}

bool dice_from_file(const char *path, size_t cells, struct buffer *dice, struct error *error)
{
    struct buffer contents = {0};
    bool ok = (file_read(path, MIB, &contents, error) ||
               FAIL_AT(error, "dice takes " DICE_SET_NAMES ", faces, or a file: ")) &&
              dice_from_contents(&contents, path, cells, dice, error);
    buffer_free(&contents);
    return ok;
}

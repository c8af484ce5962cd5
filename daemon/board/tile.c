#include "daemon/board/tile.h"

#include "common/base/utf8.h"
#include "common/rules/rules.h"

#include <strings.h>

enum { MULTIPLIER_MAX = 1000 };

#define ORDINARY .letter_multiplier = 1, .word_multiplier = 1
#define LETTER(letter)                                                             \
    {                                                                              \
        ORDINARY, .face_count = 1, .faces = { {.length = 1, .letters = {letter}} } \
    }

/* clang-format off */
const struct tile built_in_tiles[TILE_BUILT_IN] = {
    LETTER('a'), LETTER('b'), LETTER('c'), LETTER('d'), LETTER('e'), LETTER('f'), LETTER('g'),
    LETTER('h'), LETTER('i'), LETTER('j'), LETTER('k'), LETTER('l'), LETTER('m'), LETTER('n'),
    LETTER('o'), LETTER('p'), LETTER('q'), LETTER('r'), LETTER('s'), LETTER('t'), LETTER('u'),
    LETTER('v'), LETTER('w'), LETTER('x'), LETTER('y'), LETTER('z'),
    [TILE_QU] = {ORDINARY, .traits = TRAIT_LONG, .face_count = 1,
                 .faces = {{.length = 2, .letters = {'q', 'u'}}}},
    [TILE_BLOCKED] = {ORDINARY},
    [TILE_WILD] = {ORDINARY, .traits = TRAIT_WILD},
};
/* clang-format on */

static const struct bonus {
    const char *name;
    bool is_for_word;
    uint16_t factor;
} bonuses[] = {{"dl", false, 2}, {"tl", false, 3}, {"dw", true, 2}, {"tw", true, 3}};

/* Each of these returns what is wrong, or NULL. */

static const char *fold_letters(struct face *face, struct span text, const struct folding *folding)
{
    struct word_forms forms = {0};
    const char *problem = NULL;
    if (letters_normalize_face(folding, text, &forms) != FLAW_NONE)
        problem = "expected a letter, ? or . or a bracket such as (th), (a|e), (re-) or (e:dl)";
    else if (utf8_length(buffer_span(&forms.key)) > FACE_LETTERS_MAX)
        problem = "a tile spells at most 8 letters";
    for (struct span key = buffer_span(&forms.key); !problem && key.size;)
        face->letters[face->length++] = utf8_next(&key);
    word_forms_free(&forms);
    return problem;
}

bool face_equal(const struct face *a, const struct face *b)
{
    return a->only_first == b->only_first && a->only_last == b->only_last &&
           memcmp(a->letters, b->letters, sizeof a->letters) == 0;
}

static const char *add_face(struct tile *tile, struct span text, const struct folding *folding)
{
    struct face face = {.only_first = span_ends(text, "-"), .only_last = span_starts(text, "-")};
    if (face.only_first && face.only_last)
        return "a tile is a prefix, as (re-), or a suffix, as (-ing)";
    text.size -= face.only_first;
    const char *problem = fold_letters(&face, span_after(text, face.only_last), folding);
    if (problem)
        return problem;
    for (size_t i = 0; i < tile->face_count; i++)
        if (face_equal(&tile->faces[i], &face))
            return NULL;
    if (tile->face_count == TILE_FACES_MAX)
        return "a tile has at most 8 alternatives";
    tile->faces[tile->face_count++] = face;
    tile->traits |= (uint8_t)((tile->face_count > 1 ? TRAIT_EITHER : 0) |
                              (face.only_first || face.only_last ? TRAIT_AFFIX : 0) |
                              (face.length > 1 ? TRAIT_LONG : 0));
    return NULL;
}

static const char *add_mark(struct tile *tile, struct span mark)
{
    uint64_t value = 0;
    if (span_to_number(mark, &value)) {
        if (value > RULES_NUMBER_MAX || tile->traits & TRAIT_OWN_VALUE)
            return "a tile has one value, of at most 1000000";
        tile->traits |= TRAIT_OWN_VALUE;
        tile->value = (uint32_t)value;
        return NULL;
    }
    if (mark.size == 3 && strncasecmp(mark.data, "gem", 3) == 0) {
        bool has_one = tile->traits & TRAIT_GEM;
        tile->traits |= TRAIT_GEM;
        return has_one ? "a tile has one gem" : NULL;
    }
    for (size_t i = 0; mark.size == 2 && i < COUNT_OF(bonuses); i++) {
        if (strncasecmp(mark.data, bonuses[i].name, 2) != 0)
            continue;
        uint16_t *multiplier =
            bonuses[i].is_for_word ? &tile->word_multiplier : &tile->letter_multiplier;
        *multiplier = (uint16_t)(*multiplier * bonuses[i].factor);
        tile->traits |= TRAIT_MARKED;
        return *multiplier > MULTIPLIER_MAX ? "a tile's marks multiply by at most 1000" : NULL;
    }
    return "a mark is dl, tl, dw, tw, gem or a number";
}

static const char *parse_bracket(struct tile *tile, struct span text, const struct folding *folding)
{
    if (text.size < 2 || !span_ends(text, ")"))
        return "the bracket is not closed";
    struct span marks = {text.data + 1, text.size - 2};
    struct span faces = span_cut(&marks, ':');
    const char *problem = NULL;
    if (span_is(faces, "?"))
        tile->traits |= TRAIT_WILD;
    else if (!span_is(faces, "."))
        while (!problem && faces.data)
            problem = add_face(tile, span_cut(&faces, '|'), folding);
    while (!problem && marks.data)
        problem = add_mark(tile, span_cut(&marks, ':'));
    return problem;
}

static bool refuse_tile(struct span text, const char *problem, struct error *error)
{
    return FAIL(error, ERROR_BAD_BOARD, "\"%.*s\" is not a tile: %s", SHOWN(text), problem);
}

bool tile_parse(struct tile *tile, struct span text, const struct folding *folding,
                struct error *error)
{
    *tile = built_in_tiles[TILE_BLOCKED];
    const char *problem =
        span_starts(text, "(") ? parse_bracket(tile, text, folding) : add_face(tile, text, folding);
    return !problem || refuse_tile(text, problem, error);
}

bool tile_parse_marks(struct tile *tile, struct span text, struct error *error)
{
    *tile = built_in_tiles[TILE_BLOCKED];
    if (!span_ends(text, ")"))
        return refuse_tile(text, "the bracket is not closed", error);
    struct span marks = {text.data + 1, text.size - 2};
    const char *problem =
        span_is(span_cut(&marks, ':'), "*") ? NULL : "only marks may follow *, as in (*:dw)";
    while (!problem && marks.data)
        problem = add_mark(tile, span_cut(&marks, ':'));
    return !problem || refuse_tile(text, problem, error);
}

static void print_faces(const struct tile *tile, struct buffer *out)
{
    if (tile->face_count == 0)
        buffer_add_byte(out, tile->traits & TRAIT_WILD ? '?' : '.');
    for (size_t i = 0; i < tile->face_count; i++) {
        const struct face *face = &tile->faces[i];
        buffer_add_text(out, i ? "|" : "");
        buffer_add_text(out, face->only_last ? "-" : "");
        for (size_t k = 0; k < face->length; k++)
            buffer_add_letter(out, face->letters[k]);
        buffer_add_text(out, face->only_first ? "-" : "");
    }
}

static void print_marks(const struct tile *tile, struct buffer *out)
{
    if (tile->traits & TRAIT_OWN_VALUE)
        buffer_printf(out, ":%u", tile->value);
    for (size_t i = 0; i < COUNT_OF(bonuses); i++) {
        unsigned rest = bonuses[i].is_for_word ? tile->word_multiplier : tile->letter_multiplier;
        for (; rest % bonuses[i].factor == 0; rest /= bonuses[i].factor)
            buffer_printf(out, ":%s", bonuses[i].name);
    }
    buffer_add_text(out, tile->traits & TRAIT_GEM ? ":gem" : "");
}

void tile_print(const struct tile *tile, bool q_is_qu, struct buffer *out)
{
    bool is_plain_q = tile->face_count && tile->faces[0].letters[0] == 'q' && q_is_qu;
    /* Without its brackets, a sign would join the tile before it. */
    bool is_sign = tile->face_count && letter_is_mark(tile->faces[0].letters[0]);
    if (!(tile->traits & ~TRAIT_WILD) && !is_plain_q && !is_sign) {
        print_faces(tile, out);
        return;
    }
    buffer_add_byte(out, '(');
    print_faces(tile, out);
    print_marks(tile, out);
    buffer_add_byte(out, ')');
}

void tile_print_marked(const struct tile *tile, const struct tile *marks, struct buffer *out)
{
    struct tile own = *tile;
    own.traits &= (uint8_t) ~(marks->traits & (TRAIT_OWN_VALUE | TRAIT_GEM));
    buffer_add_byte(out, '(');
    print_faces(&own, out);
    print_marks(&own, out);
    print_marks(marks, out);
    buffer_add_byte(out, ')');
}

bool tile_equal(const struct tile *a, const struct tile *b)
{
    bool equal = a->traits == b->traits && a->face_count == b->face_count && a->value == b->value &&
                 a->letter_multiplier == b->letter_multiplier &&
                 a->word_multiplier == b->word_multiplier;
    for (size_t i = 0; equal && i < a->face_count; i++)
        equal = face_equal(&a->faces[i], &b->faces[i]);
    return equal;
}

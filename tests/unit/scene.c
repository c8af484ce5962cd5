#include "tests/unit/scene.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/presets.h"

#define PICK(scene, choices) (choices)[scene_below(scene, COUNT_OF(choices))]

/* One workspace serves every scene, as in the daemon, so that stale scratch would show. */
static struct workspace *fresh_workspace(void)
{
    static struct workspace workspace;
    if (!workspace.first_block)
        start_workspace(&workspace);
    workspace_reset(&workspace);
    workspace.kernel = kernel_best();
    workspace.helpers = NULL;
    return &workspace;
}

static bool has_item(const struct buffer *list, struct span wanted)
{
    for (struct span rest = buffer_span(list), item; wire_next_item(&rest, &item);)
        if (span_equal(item, wanted))
            return true;
    return false;
}

/* Folds the two letters of a scene that can be written in another way. */
static char *fold(const struct scene *scene, struct span word)
{
    struct buffer folded = {0};
    while (word.size) {
        const uint32_t letter = utf8_next(&word);
        if (letter == 0xdf)
            buffer_add_text(&folded, "ss");
        else
            buffer_add_letter(&folded,
                              letter == 0xe9 && scene->reference.folding.accents ? 'e' : letter);
    }
    return buffer_string(&folded);
}

static void add_unless_banned(struct scene *scene, struct span words)
{
    struct buffer loose = {0};
    for (struct span rest = buffer_span(&scene->banned), ban; wire_next_item(&rest, &ban);) {
        char *folded = fold(scene, ban);
        if (!has_item(&scene->words, ban) && !has_item(&scene->extra, ban))
            wire_add_item(&loose, span_of(folded));
        free(folded);
    }
    for (struct span word; wire_next_item(&words, &word);) {
        char *folded = fold(scene, word);
        if (!has_item(&scene->banned, word) && !has_item(&loose, span_of(folded)))
            reference_add(&scene->reference, word);
        free(folded);
    }
    buffer_free(&loose);
}

static void open_scene(struct scene *scene)
{
    struct error error;
    scene->dictionary = compile_words(scene->reference.folding, buffer_string(&scene->words), "");
    assert_true(lexicon_open(&scene->lexicon, scene->dictionary, buffer_span(&scene->extra),
                             buffer_span(&scene->banned), &error));
    add_unless_banned(scene, buffer_span(&scene->words));
    add_unless_banned(scene, buffer_span(&scene->extra));
    assert_true(preset_load(span_of(PRESET_DEFAULT), &scene->rules, &error));
    apply_keys(&scene->rules, buffer_string(&scene->keys));
    scene->workspace = fresh_workspace();
    board_init(&scene->board, &scene->reference.folding, &scene->rules, scene->workspace);
    if (!board_parse(&scene->board, buffer_span(&scene->text), BOARD_CELLS_MAX, &error))
        fail_msg("%s", error.message);
}

void scene_given(struct scene *scene, const char *words, const char *keys, const char *board)
{
    *scene = (struct scene){0};
    buffer_add_text(&scene->words, words);
    buffer_add_text(&scene->keys, keys);
    buffer_add_text(&scene->text, board);
    open_scene(scene);
}

static uint32_t letter_at(size_t place)
{
    static const uint32_t first[] = {'a', 'e', 'q', 'u', 0xe9, 's', 0xdf, 't', 0x436};
    return place < COUNT_OF(first) ? first[place] : 0x4e00 + (uint32_t)place;
}

/* Early letters are the commoner, so that words are found in a large alphabet too. */
static void add_letters(struct scene *scene, struct buffer *out, size_t count)
{
    while (count--) {
        size_t limit = scene_below(scene, 2) ? scene->alphabet : size_min(scene->alphabet, 7);
        buffer_add_letter(out, letter_at(scene_below(scene, limit)));
    }
}

static void add_words(struct scene *scene, struct buffer *out, size_t count, size_t longest)
{
    while (count--) {
        add_letters(scene, out, 1 + scene_below(scene, longest));
        buffer_add_byte(out, ',');
    }
}

static void add_tile(struct scene *scene, unsigned features, bool has_marks)
{
    static const char *const marks[] = {":dl", ":tl",      ":dw",  ":tw",  ":7",
                                        ":0",  ":3:dl:dw", ":gem", ":gem", ":dl:gem"};
    struct buffer *out = &scene->text;
    bool has_choices = features & WITH_CHOICES;
    uint32_t kind = scene_below(scene, features & WITH_FEW ? 200 : 16);
    if (kind > 3) {
        add_letters(scene, out, 1);
        return;
    }
    buffer_add_byte(out, '(');
    if (kind == 0) {
        buffer_add_byte(out, features & WITH_WILDS && scene_below(scene, 2) ? '?' : '.');
    } else {
        for (size_t faces = kind == 1 && has_choices ? 2 + scene_below(scene, 2) : 1; faces--;) {
            uint32_t affix = has_choices ? scene_below(scene, 6) : 2;
            buffer_add_text(out, affix == 0 ? "-" : "");
            add_letters(scene, out, 1 + (scene_below(scene, 3) == 0));
            buffer_add_text(out, affix == 1 ? "-" : "");
            buffer_add_text(out, faces ? "|" : "");
        }
    }
    if (has_marks && scene_below(scene, 2))
        buffer_add_text(out, PICK(scene, marks));
    buffer_add_byte(out, ')');
}

static void add_keys(struct scene *scene, unsigned features)
{
    static const struct {
        unsigned needs;
        const char *text;
    } keys[] = {
        {0, "min_length=1"},
        {0, "max_length=4"},
        {0, "q=q"},
        {0, "adjacency=rook"},
        {0, "points=1:2,4:5+3"},
        {0, "letter_values=a:1,eß:2,qé:9,uж:4"},
        {0, "length_factor=3:1.5,5:2.25"},
        {0, "length_bonus=4:5+5"},
        {WITH_SWAPS, "points=1:9,3:2,5:0 letter_values=a:1000,e:999999,qs:7"},
        {WITH_CHOICES, "wrap=true"},
        {WITH_CHOICES, "reuse=revisit"},
        {WITH_CHOICES, "reuse=repeat"},
        {WITH_SWAPS, "swaps=1"},
        {WITH_SWAPS, "swaps=2 max_length=4"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!(keys[i].needs & ~features) && scene_below(scene, keys[i].needs ? 4 : 3) == 0)
            buffer_printf(&scene->keys, "%s ", keys[i].text);
}

void scene_random(struct scene *scene, uint64_t seed, uint32_t rows, uint32_t columns,
                  unsigned features)
{
    static const size_t alphabets[] = {2, 3, 5, 9, 9, 26, 30, 31, 48, 255};
    *scene = (struct scene){.random = random_start(span_of("scene"), seed)};
    scene->alphabet = PICK(scene, alphabets);
    scene->reference.folding.accents = scene_below(scene, 3) == 0;
    for (size_t i = 0; i < scene->alphabet; i++) {
        buffer_add_letter(&scene->words, letter_at(i));
        buffer_add_byte(&scene->words, ',');
    }
    size_t longest = scene->alphabet < 9 ? 4 + (rows * columns < 20) : 6;
    add_words(scene, &scene->words, 300, longest);
    if (scene_below(scene, 3) == 0) {
        add_words(scene, &scene->extra, scene_below(scene, 12), 4);
        add_words(scene, &scene->banned, scene_below(scene, 12), 3);
    }
    add_keys(scene, features);
    bool has_marks = features & WITH_CHOICES && scene_below(scene, 2);
    for (size_t cell = 1; cell <= (size_t)rows * columns; cell++) {
        add_tile(scene, features, has_marks);
        buffer_add_text(&scene->text, cell % columns ? "" : "/");
    }
    open_scene(scene);
}

void scene_expect(struct scene *scene, bool holds, const char *condition)
{
    if (!holds)
        fail_msg("not so: %s\n%zu letters, kernel %s, rules %s\nboard %.400s", condition,
                 scene->alphabet, kernel_name(scene->workspace->kernel),
                 buffer_string(&scene->keys), buffer_string(&scene->text));
}

static uint64_t value_of(const struct rules *rules, uint32_t letter)
{
    for (size_t i = 0; i < rules->value_count; i++)
        if (rules->letter_values[i].letter == letter)
            return rules->letter_values[i].value;
    return 0;
}

/* A path does not say which face a tile shows, so each is tried. */
static bool spells(const struct scene *scene, const struct path *path, size_t at, struct span key,
                   size_t length, uint64_t sum, uint64_t multiplier)
{
    if (at == path->count)
        return !key.size && reference_score(&scene->rules, length, sum, multiplier) == path->score;
    const struct tile *tile = board_tile_at(&scene->board, path->moves[at].cell);
    const struct face other = {.length = 1, .letters = {path->moves[at].letter}};
    const struct face *faces = other.letters[0] ? &other : tile->faces;
    for (size_t i = 0; i < (other.letters[0] ? 1U : tile->face_count); i++) {
        const struct face *face = &faces[i];
        bool fits = (!face->only_first || at == 0) && (!face->only_last || at + 1 == path->count);
        struct span rest = key;
        uint64_t value = 0;
        for (size_t k = 0; fits && k < face->length; k++) {
            fits = rest.size && utf8_next(&rest) == face->letters[k];
            value += tile->traits & TRAIT_WILD ? 0 : value_of(&scene->rules, face->letters[k]);
        }
        value = (tile->traits & TRAIT_OWN_VALUE ? tile->value : value) * tile->letter_multiplier;
        if (fits && spells(scene, path, at + 1, rest, length + face->length, sum + value,
                           multiplier * tile->word_multiplier))
            return true;
    }
    return false;
}

void scene_check_path(struct scene *scene, const struct path *path, struct span key)
{
    size_t swaps = 0;
    size_t gems = 0;
    for (size_t i = 0; i < path->count; i++) {
        uint32_t cell = path->moves[i].cell;
        SCENE_EXPECT(scene, cell < scene->board.cell_count);
        const struct tile *tile = board_tile_at(&scene->board, cell);
        SCENE_EXPECT(scene, !tile_is_blocked(tile));
        gems += !!(tile->traits & TRAIT_GEM);
        swaps += path->moves[i].letter && !(tile->traits & TRAIT_WILD);
        SCENE_EXPECT(scene, i == 0 || reference_adjacent(&scene->board, &scene->rules,
                                                         path->moves[i - 1].cell, cell));
        for (size_t k = 0; scene->rules.reuse == REUSE_NEVER && k < i; k++)
            SCENE_EXPECT(scene, path->moves[k].cell != cell);
    }
    SCENE_EXPECT(scene, gems == path->gems);
    SCENE_EXPECT(scene, swaps <= scene->rules.swaps);
    SCENE_EXPECT(scene, spells(scene, path, 0, key, 0, 0, 1));
}

void scene_free(struct scene *scene)
{
    struct buffer *buffers[] = {&scene->words, &scene->extra, &scene->banned, &scene->keys,
                                &scene->text};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    lexicon_close(&scene->lexicon);
    dictionary_release(scene->dictionary);
    reference_free(&scene->reference);
}

#include "tests/reference/reference.h"

#include "common/base/utf8.h"

#include <stdlib.h>

struct reference_node {
    struct edge {
        uint32_t letter;
        struct reference_node *child;
    } * edges;
    size_t edge_count;
    struct reference_word *word;
};

enum cell_use { CELL_PASSED = 1, CELL_STARTED = 2 };

struct cell {
    const struct tile *tile;
    uint32_t neighbours[NEIGHBOURS_MAX];
    uint32_t neighbour_count;
    uint32_t uses;
};

struct walk {
    struct reference *reference;
    const struct reference_query *query;
    const struct rules *rules;
    struct cell *cells;
    uint32_t *values; /* by code point, plus one, so that 0 means none */
    size_t value_count;
    uint32_t path[WORD_LETTERS_MAX + 1];
    struct reference_step steps[WORD_LETTERS_MAX + 1];
};

/* How far a path has come. */
struct progress {
    const struct reference_node *node;
    uint32_t tiles, letters, swaps;
    uint64_t sum, multiplier;
};

static struct reference_node *child_of(const struct reference_node *node, uint32_t letter)
{
    for (size_t i = 0; i < node->edge_count; i++)
        if (node->edges[i].letter == letter)
            return node->edges[i].child;
    return NULL;
}

static struct reference_node *add_child(struct reference_node *node, uint32_t letter)
{
    struct reference_node *child = child_of(node, letter);
    if (!child) {
        child = allocate(1, sizeof *child);
        node->edges = reallocate(node->edges, node->edge_count + 1, sizeof *node->edges);
        node->edges[node->edge_count++] = (struct edge){letter, child};
    }
    return child;
}

void reference_add(struct reference *reference, struct span word)
{
    if (letters_normalize(&reference->folding, word, &reference->forms) != FLAW_NONE)
        return;
    struct span key = buffer_span(&reference->forms.key);
    struct span spelling = buffer_span(&reference->forms.spelling);
    if (utf8_length(key) > WORD_LETTERS_MAX)
        return;
    if (!reference->root)
        reference->root = allocate(1, sizeof *reference->root);
    struct reference_node *node = reference->root;
    for (struct span rest = key; rest.size;)
        node = add_child(node, utf8_next(&rest));
    if (!node->word) {
        node->word = allocate(1, sizeof *node->word);
        node->word->key = span_duplicate(key);
        node->word->length = utf8_length(key);
        reference->q_words += span_has(spelling, 'q');
        reference->qu_words += memmem(spelling.data, spelling.size, "qu", 2) != NULL;
    }
    if (!node->word->spelling || span_compare(spelling, span_of(node->word->spelling)) < 0) {
        free(node->word->spelling);
        node->word->spelling = span_duplicate(spelling);
    }
}

static uint32_t distance(uint32_t a, uint32_t b, uint32_t side, bool wraps)
{
    uint32_t straight = a > b ? a - b : b - a;
    return wraps && side - straight < straight ? side - straight : straight;
}

bool reference_adjacent(const struct board *board, const struct rules *rules, uint32_t from,
                        uint32_t to)
{
    if (from == to)
        return rules->reuse == REUSE_REPEAT;
    uint32_t down = distance(from / board->columns, to / board->columns, board->rows, rules->wrap);
    uint32_t across =
        distance(from % board->columns, to % board->columns, board->columns, rules->wrap);
    return rules->adjacency == ADJACENCY_ROOK ? down + across == 1 : down <= 1 && across <= 1;
}

static bool steps_by(uint32_t from, int step, uint32_t to, uint32_t side, bool wraps)
{
    const int64_t excess = (int64_t)from + step - to;
    return wraps ? excess % side == 0 : excess == 0;
}

bool reference_keeps_line(const struct board *board, const struct rules *rules,
                          const uint32_t *cells, size_t count)
{
    static const int downs[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    static const int rights[] = {0, 1, 1, 1, 0, -1, -1, -1};
    const uint32_t width = board->columns;
    for (size_t way = 0; way < COUNT_OF(downs); way++) {
        bool keeps = rules->directions >> way & 1 &&
                     !(rules->adjacency == ADJACENCY_ROOK && downs[way] && rights[way]);
        for (size_t i = 1; keeps && i < count; i++)
            keeps =
                steps_by(cells[i - 1] / width, downs[way], cells[i] / width, board->rows,
                         rules->wrap) &&
                steps_by(cells[i - 1] % width, rights[way], cells[i] % width, width, rules->wrap);
        if (keeps)
            return true;
    }
    return !rules->directions;
}

static void list_neighbours(const struct walk *walk, uint32_t from)
{
    const struct board *board = walk->query->board;
    struct cell *cell = &walk->cells[from];
    /* A side of one or two has fewer than three different places to offer. */
    for (uint32_t down = 0; down < 3 && down < board->rows; down++) {
        uint32_t row = (from / board->columns + board->rows - 1 + down) % board->rows;
        for (uint32_t across = 0; across < 3 && across < board->columns; across++) {
            uint32_t to =
                row * board->columns + (from + board->columns - 1 + across) % board->columns;
            if (reference_adjacent(board, walk->rules, from, to))
                cell->neighbours[cell->neighbour_count++] = to;
        }
    }
}

/* The rules may give a value to a capital. The first value given to a letter holds. */
static void list_values(struct walk *walk)
{
    struct reference *reference = walk->reference;
    struct folding case_only = {.turkish = reference->folding.turkish};
    uint32_t letters[RULES_VALUES_MAX] = {0};
    struct buffer text = {0};
    size_t count = walk->rules->value_count;
    for (size_t i = 0; i < count; i++) {
        letters[i] = walk->rules->letter_values[i].letter;
        text.size = 0;
        buffer_add_letter(&text, letters[i]);
        if (letters_normalize(&case_only, buffer_span(&text), &reference->forms) == FLAW_NONE) {
            struct span key = buffer_span(&reference->forms.key);
            letters[i] = utf8_next(&key);
        }
        walk->value_count = size_max(walk->value_count, (size_t)letters[i] + 1);
    }
    buffer_free(&text);
    walk->values = allocate(walk->value_count + 1, sizeof *walk->values);
    for (size_t i = count; i-- > 0;)
        walk->values[letters[i]] = walk->rules->letter_values[i].value + 1;
}

static uint64_t value_of(const struct walk *walk, uint32_t letter)
{
    if (letter < walk->value_count && walk->values[letter])
        return walk->values[letter] - 1;
    if (walk->rules->other_letters == OTHER_LETTERS_PLAIN &&
        letter_without_accents(letter) != letter)
        return value_of(walk, letter_without_accents(letter));
    return 0;
}

uint64_t reference_score(const struct rules *rules, size_t length, uint64_t sum,
                         uint64_t multiplier)
{
    uint64_t marked = (rules->points.at[length] + sum) * multiplier;
    return marked * rules->length_factor.at[length] / 1000 + rules->length_bonus.at[length];
}

static void take_word(struct walk *walk, const struct progress *at)
{
    struct reference *reference = walk->reference;
    const struct reference_query *query = walk->query;
    struct reference_word *word = at->node->word;
    if (at->letters < walk->rules->min_length || at->letters > walk->rules->max_length ||
        (query->through != NO_CELL && !walk->cells[query->through].uses))
        return;
    if (word->board_number != reference->board_count) {
        if (reference->count == reference->capacity) {
            reference->capacity = reference->capacity * 2 + 64;
            reference->words =
                reallocate(reference->words, reference->capacity, sizeof *reference->words);
        }
        reference->words[reference->count++] = word;
        word->board_number = reference->board_count;
        word->score = word->path_count = 0;
        word->cells = query->counts_tiles ? allocate(query->board->cell_count, 1) : NULL;
    }
    uint64_t score = reference_score(walk->rules, at->letters, at->sum, at->multiplier);
    if (score > word->score)
        word->score = score;
    word->path_count++;
    if (reference->see_path)
        reference->see_path(reference->context, word, walk->steps, at->tiles);
    for (size_t i = 0; reference->tile_words && word->cells && i < at->tiles; i++) {
        reference->tile_words[walk->path[i]] += !word->cells[walk->path[i]];
        reference->tile_starts[walk->path[i]] +=
            i == 0 && !(word->cells[walk->path[i]] & CELL_STARTED);
        word->cells[walk->path[i]] |= i == 0 ? CELL_STARTED : CELL_PASSED;
    }
}

static void enter(struct walk *walk, uint32_t number, const struct progress *before);

/* Goes on from a cell whose tile has just spelt letters that are worth `value`. */
static void go_on(struct walk *walk, const struct cell *cell, struct progress at, uint64_t value,
                  bool may_end, bool may_continue)
{
    const struct tile *tile = cell->tile;
    at.sum += (tile->traits & TRAIT_OWN_VALUE ? tile->value : value) * tile->letter_multiplier;
    at.multiplier *= tile->word_multiplier;
    walk->steps[at.tiles] = (struct reference_step){walk->path[at.tiles], at.letters, at.swaps};
    at.tiles++;
    if (may_end && at.node->word)
        take_word(walk, &at);
    if (!may_continue || at.node->edge_count == 0)
        return;
    for (size_t i = 0; i < cell->neighbour_count; i++)
        if (walk->rules->reuse != REUSE_NEVER || !walk->cells[cell->neighbours[i]].uses)
            enter(walk, cell->neighbours[i], &at);
}

static void spell_face(struct walk *walk, const struct cell *cell, const struct face *face,
                       struct progress at)
{
    uint64_t value = 0;
    if (face->only_first && at.tiles > 0)
        return;
    for (size_t i = 0; i < face->length; i++) {
        at.node = child_of(at.node, face->letters[i]);
        if (!at.node)
            return;
        value += value_of(walk, face->letters[i]);
    }
    at.letters += face->length;
    go_on(walk, cell, at, value, true, !face->only_last);
}

/* A wildcard, or a swap to a letter that the tile could not itself spell at that place. */
static void spell_any(struct walk *walk, const struct cell *cell, const struct edge *edge,
                      struct progress at)
{
    const struct tile *tile = cell->tile;
    bool is_wild = tile->traits & TRAIT_WILD;
    bool may_end = true;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        if (face->length > 1 || face->letters[0] != edge->letter || (face->only_first && at.tiles))
            continue;
        if (!face->only_last)
            return;
        may_end = false;
    }
    at.node = edge->child;
    at.letters++;
    at.swaps += !is_wild;
    go_on(walk, cell, at, is_wild ? 0 : value_of(walk, edge->letter), may_end, true);
}

static void enter(struct walk *walk, uint32_t number, const struct progress *before)
{
    struct cell *cell = &walk->cells[number];
    const struct tile *tile = cell->tile;
    walk->path[before->tiles] = number;
    if (walk->rules->directions &&
        !reference_keeps_line(walk->query->board, walk->rules, walk->path, before->tiles + 1))
        return;
    cell->uses++;
    for (size_t i = 0; i < tile->face_count; i++)
        spell_face(walk, cell, &tile->faces[i], *before);
    if (tile->traits & TRAIT_WILD || (tile->face_count && before->swaps < walk->rules->swaps))
        for (size_t i = 0; i < before->node->edge_count; i++)
            spell_any(walk, cell, &before->node->edges[i], *before);
    cell->uses--;
}

static void add_up(struct reference *reference)
{
    reference->score = 0;
    reference->longest = NULL;
    for (size_t i = 0; i < reference->count; i++) {
        struct reference_word *word = reference->words[i];
        const struct reference_word *longest = reference->longest;
        reference->score += word->score;
        if (!longest || word->length > longest->length ||
            (word->length == longest->length && strcmp(word->spelling, longest->spelling) < 0))
            reference->longest = word;
        free(word->cells);
        word->cells = NULL;
    }
}

void reference_solve(struct reference *reference, const struct reference_query *query)
{
    const struct board *board = query->board;
    struct walk walk = {.reference = reference,
                        .query = query,
                        .rules = query->rules,
                        .cells = allocate(board->cell_count, sizeof *walk.cells)};
    reference->board_count++;
    reference->count = 0;
    free(reference->tile_words);
    reference->tile_words =
        query->counts_tiles ? allocate(board->cell_count, sizeof *reference->tile_words) : NULL;
    free(reference->tile_starts);
    reference->tile_starts =
        query->counts_tiles ? allocate(board->cell_count, sizeof *reference->tile_starts) : NULL;
    list_values(&walk);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        walk.cells[cell].tile = board_tile_at(board, cell);
        list_neighbours(&walk, cell);
    }
    for (uint32_t cell = 0; reference->root && cell < board->cell_count; cell++)
        enter(&walk, cell, &(struct progress){.node = reference->root, .multiplier = 1});
    add_up(reference);
    free(walk.cells);
    free(walk.values);
}

const struct reference_word *reference_found(const struct reference *reference, struct span key)
{
    const struct reference_node *node = reference->root;
    while (node && key.size)
        node = child_of(node, utf8_next(&key));
    bool is_found = node && node->word && node->word->board_number == reference->board_count;
    return is_found ? node->word : NULL;
}

size_t reference_dead_tiles(const struct reference *reference, const struct board *board)
{
    size_t count = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        count += !reference->tile_words[cell] && !tile_is_blocked(board_tile_at(board, cell));
    return count;
}

static void free_node(struct reference_node *node)
{
    for (size_t i = 0; i < node->edge_count; i++)
        free_node(node->edges[i].child);
    if (node->word) {
        free(node->word->spelling);
        free(node->word->key);
    }
    free(node->word);
    free(node->edges);
    free(node);
}

void reference_free(struct reference *reference)
{
    if (reference->root)
        free_node(reference->root);
    free(reference->words);
    free(reference->tile_words);
    free(reference->tile_starts);
    word_forms_free(&reference->forms);
    *reference = (struct reference){0};
}

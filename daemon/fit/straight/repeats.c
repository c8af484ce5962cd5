#include "daemon/fit/straight/repeats.h"

#include "common/base/utf8.h"

enum { ROOT = 0, NO_NODE = 0, TILE_TICKS = 1 };

struct letter_node {
    uint32_t letter;
    uint32_t child, sibling;
    uint32_t word;     /* one more than the word that ends here, or 0 */
    uint64_t children; /* the letter_bit of each, which spares most searches among them */
};

struct spelling {
    uint32_t *letters;
    size_t length;
};

static uint64_t letter_bit(uint32_t letter)
{
    return UINT64_C(1) << letter % 64;
}

static uint32_t find_child(const struct letter_node *nodes, uint32_t node, uint32_t letter)
{
    uint32_t child = nodes[node].children & letter_bit(letter) ? nodes[node].child : NO_NODE;
    while (child != NO_NODE && nodes[child].letter != letter)
        child = nodes[child].sibling;
    return child;
}

static void add_word(struct repeats *repeats, uint32_t word, uint32_t *node_count)
{
    struct letter_node *nodes = repeats->nodes;
    const struct spelling *spelling = &repeats->spellings[word];
    uint32_t node = ROOT;
    for (size_t i = 0; i < spelling->length; i++) {
        const uint32_t letter = spelling->letters[i];
        uint32_t child = find_child(nodes, node, letter);
        if (child == NO_NODE) {
            child = (*node_count)++;
            nodes[child] = (struct letter_node){letter, .sibling = nodes[node].child};
            nodes[node].child = child;
            nodes[node].children |= letter_bit(letter);
        }
        node = child;
    }
    nodes[node].word = word + 1;
}

bool repeats_init(struct repeats *repeats, const struct arrangement *arrangement)
{
    const struct tray *tray = arrangement->puzzle->tray;
    struct workspace *workspace = arrangement->puzzle->workspace;
    size_t total = 0;
    for (size_t i = 0; i < tray->word_count; i++)
        total += utf8_length(tray->words[i].key);
    uint32_t *letters = workspace_allocate(workspace, total, sizeof *letters);
    *repeats = (struct repeats){
        .arrangement = arrangement,
        .nodes = workspace_allocate_zeroed(workspace, total + 1, sizeof(struct letter_node)),
        .spellings = workspace_allocate(workspace, tray->word_count, sizeof(struct spelling)),
    };
    if (!letters || !repeats->nodes || !repeats->spellings)
        return false;
    for (uint32_t word = 0, node_count = 1; word < tray->word_count; word++) {
        struct spelling *spelling = &repeats->spellings[word];
        *spelling = (struct spelling){letters, 0};
        for (struct span key = tray->words[word].key; key.size; spelling->length++)
            *letters++ = utf8_next(&key);
        repeats->longest = size_max(repeats->longest, spelling->length);
        add_word(repeats, word, &node_count);
        if (word % 256 == 255 && !workspace_has_time(workspace))
            return false;
    }
    return true;
}

static bool is_run_of(const struct spelling *part, const struct spelling *whole, bool is_backwards)
{
    for (size_t start = 0; start + part->length <= whole->length; start++) {
        size_t same = 0;
        while (same < part->length &&
               whole->letters[start + same] ==
                   part->letters[is_backwards ? part->length - 1 - same : same])
            same++;
        if (same == part->length)
            return true;
    }
    return false;
}

static bool is_part_of(const struct repeats *repeats, uint32_t part, uint32_t whole)
{
    return is_run_of(&repeats->spellings[part], &repeats->spellings[whole], false) ||
           is_run_of(&repeats->spellings[part], &repeats->spellings[whole], true);
}

bool repeats_hides_backwards(const struct repeats *repeats, uint32_t word)
{
    const struct spelling *whole = &repeats->spellings[word];
    for (size_t end = whole->length; end > 0; end--) {
        uint32_t node = ROOT;
        for (size_t i = end; i-- > 0;) {
            node = find_child(repeats->nodes, node, whole->letters[i]);
            if (node == NO_NODE)
                break;
            const uint32_t part = repeats->nodes[node].word;
            if (part && !is_run_of(&repeats->spellings[part - 1], whole, false))
                return true;
        }
    }
    return false;
}

bool repeats_is_hidden(const struct repeats *repeats, uint32_t word)
{
    struct puzzle *puzzle = repeats->arrangement->puzzle;
    puzzle->ticks += 2 * puzzle->word_count;
    for (uint32_t whole = 0; whole < puzzle->word_count; whole++)
        if (whole != word && is_part_of(repeats, word, whole))
            return true;
    return false;
}

static bool lies_on_word(const struct repeats *repeats, uint32_t word)
{
    for (size_t i = 0; i < repeats->cell_count; i++)
        if (!arrangement_has_word_in(repeats->arrangement, word, repeats->cells[i]))
            return false;
    return true;
}

static bool is_excused(const struct repeats *repeats)
{
    const struct arrangement *arrangement = repeats->arrangement;
    for (const struct crossing *user = arrangement->users[repeats->cells[0]]; user;
         user = user->next) {
        const bool may_excuse =
            user->word == repeats->word
                ? arrangement->puzzle->words[user->word].laid->length == repeats->cell_count
                : is_part_of(repeats, repeats->word, user->word);
        if (may_excuse && lies_on_word(repeats, user->word))
            return true;
    }
    return false;
}

/* This and the next return false to end the search. The line has `count` cells before this one. */
static bool read_tile(struct repeats *repeats, uint32_t cell, size_t count, uint32_t node);

/* The line's `count` cells have spelt the letters down to `node`. */
static bool arrive(struct repeats *repeats, size_t count, uint32_t node, bool is_last)
{
    const struct arrangement *arrangement = repeats->arrangement;
    if (repeats->nodes[node].word && count >= repeats->least_cells) {
        repeats->word = repeats->nodes[node].word - 1;
        repeats->cell_count = count;
        if (!is_excused(repeats) && !(repeats->note && repeats->note(repeats, repeats->context)))
            return false;
    }
    if (is_last || repeats->nodes[node].child == NO_NODE)
        return true;
    const uint32_t next =
        arrangement_next(arrangement, arrangement->rays[repeats->ray], repeats->cells[count - 1]);
    return next == NO_CELL || next == repeats->cells[0] || read_tile(repeats, next, count, node);
}

static bool read_tile(struct repeats *repeats, uint32_t cell, size_t count, uint32_t node)
{
    struct puzzle *puzzle = repeats->arrangement->puzzle;
    const struct letter_node *nodes = repeats->nodes;
    const struct tile *tile = board_tile_at(&puzzle->tray->board, cell);
    if (!puzzle_spend(puzzle, TILE_TICKS))
        return false;
    repeats->cells[count] = cell;
    for (uint32_t child = tile->traits & TRAIT_WILD ? nodes[node].child : NO_NODE; child != NO_NODE;
         child = nodes[child].sibling)
        if (!arrive(repeats, count + 1, child, false))
            return false;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        uint32_t after =
            face->only_first && count ? NO_NODE : find_child(nodes, node, face->letters[0]);
        for (size_t i = 1; after != NO_NODE && i < face->length; i++)
            after = find_child(nodes, after, face->letters[i]);
        if (after != NO_NODE && !arrive(repeats, count + 1, after, face->only_last))
            return false;
    }
    return true;
}

bool repeats_find_through(struct repeats *repeats, uint32_t cell)
{
    const struct arrangement *arrangement = repeats->arrangement;
    const struct board *board = &arrangement->puzzle->tray->board;
    repeats->note = NULL;
    for (repeats->ray = 0; repeats->ray < arrangement->ray_count; repeats->ray++) {
        const struct ray back = ray_reversed(arrangement->rays[repeats->ray]);
        uint32_t start = cell;
        for (size_t count = 1; count <= repeats->longest; count++) {
            repeats->least_cells = count;
            if (!read_tile(repeats, start, 0, ROOT))
                return true;
            start = arrangement_next(arrangement, back, start);
            if (start == NO_CELL || start == cell || board->cells[start] == TILE_BLOCKED)
                break;
        }
    }
    return false;
}

static bool may_start_a_word(const struct repeats *repeats, const struct tile *tile)
{
    return tile->traits & (TRAIT_WILD | TRAIT_EITHER) ||
           (tile->face_count &&
            repeats->nodes[ROOT].children & letter_bit(tile->faces[0].letters[0]));
}

bool repeats_scan(struct repeats *repeats,
                  bool (*note)(const struct repeats *repeats, void *context), void *context)
{
    const struct arrangement *arrangement = repeats->arrangement;
    const struct board *board = &arrangement->puzzle->tray->board;
    repeats->note = note;
    repeats->context = context;
    repeats->least_cells = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        if (!puzzle_spend(arrangement->puzzle, TILE_TICKS))
            return false;
        if (!may_start_a_word(repeats, board_tile_at(board, cell)))
            continue;
        for (repeats->ray = 0; repeats->ray < arrangement->ray_count; repeats->ray++)
            if (!read_tile(repeats, cell, 0, ROOT))
                return false;
    }
    return true;
}

#include "daemon/referee/readings.h"

#include "daemon/referee/spelling.h"

#include <stdlib.h>

enum { NODES_BETWEEN_CLOCKS = 1024 };

/* One way to read the tiles so far. */
struct reading {
    uint32_t node;
    uint64_t sum; /* of the tiles' values */
};

struct readings {
    struct reading *items;
    size_t count, capacity;
};

enum standing { STANDING_NONE, STANDING_BANNED, STANDING_BONUS, STANDING_COUNTS };

struct reader {
    const struct query *query;
    const struct scoring *scoring;
    const struct path *path;
    struct workspace *workspace;
    const struct dictionary *dictionary; /* the layer that is being read */
    struct readings now, next;
    size_t nodes;

    struct best_reading *best;
    enum standing standing; /* these two are the best word's */
    uint64_t score;
};

static bool has_time(struct reader *reader)
{
    return ++reader->nodes % NODES_BETWEEN_CLOCKS || workspace_has_time(reader->workspace);
}

static bool add_next(struct reader *reader, struct reading reading)
{
    struct readings *next = &reader->next;
    if (next->count == next->capacity)
        next->items = workspace_extend(reader->workspace, next->items, next->count, &next->capacity,
                                       sizeof *next->items);
    if (!next->items)
        return false;
    next->items[next->count++] = reading;
    return true;
}

static bool follow_face(struct reader *reader, const struct tile *tile, const struct face *face)
{
    const struct node *nodes = reader->dictionary->nodes;
    uint8_t symbols[FACE_SYMBOLS_MAX];
    const size_t count = face_symbols(face, reader->dictionary, symbols);
    const uint64_t value = scoring_face(reader->scoring, tile, face);
    for (size_t i = 0; count && i < reader->now.count; i++) {
        struct reading reading = reader->now.items[i];
        size_t matched = 0;
        while (matched < count && nodes[reading.node].mask >> symbols[matched] & 1)
            reading.node = node_child(nodes[reading.node], symbols[matched++]);
        reading.sum += value;
        if (!has_time(reader) || (matched == count && !add_next(reader, reading)))
            return false;
    }
    return true;
}

/* Goes on by each letter. `escapes` are the symbols that are only half of one. */
static bool follow_any(struct reader *reader, struct reading from, uint32_t escapes)
{
    const struct node node = reader->dictionary->nodes[from.node];
    from.node = node.first;
    for (uint32_t rest = node.mask & NODE_CHILDREN; rest; rest &= rest - 1, from.node++)
        if (!(escapes & rest & -rest ? follow_any(reader, from, 0) : add_next(reader, from)))
            return false;
    return has_time(reader);
}

static int by_node_and_best_first(const void *left, const void *right)
{
    const struct reading *a = left;
    const struct reading *b = right;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return (a->sum < b->sum) - (a->sum > b->sum);
}

/* Tiles such as (a|aa) spell the same letters in many ways, of which only the best matters. */
static void merge_readings(struct readings *readings)
{
    size_t kept = 1;
    qsort(readings->items, readings->count, sizeof *readings->items, by_node_and_best_first);
    for (size_t i = 1; i < readings->count; i++)
        if (readings->items[i].node != readings->items[kept - 1].node)
            readings->items[kept++] = readings->items[i];
    readings->count = kept;
}

static bool follow_move(struct reader *reader, size_t at)
{
    const struct tile *tile = board_tile_at(reader->query->board, reader->path->moves[at].cell);
    for (size_t i = 0; tile->traits & TRAIT_WILD && i < reader->now.count; i++) {
        struct reading reading = reader->now.items[i];
        reading.sum += scoring_tile(tile, 0);
        if (!follow_any(reader, reading, reader->dictionary->escapes))
            return false;
    }
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        if (face_suits_move(face, reader->path, at) && !follow_face(reader, tile, face))
            return false;
    if (tile->traits & TRAIT_EITHER && reader->next.count > 1)
        merge_readings(&reader->next);
    return true;
}

/* A word that a change has replaced is banned, unless another layer offers it again. */
static enum standing standing_of(const struct query *query, const struct word *word)
{
    if (word->length < query->rules->min_length || word->length > query->rules->max_length)
        return STANDING_NONE;
    if (!lexicon_hides(query->lexicon, word))
        return STANDING_COUNTS;
    return lexicon_replaces(query->lexicon, word) ? STANDING_BANNED : STANDING_BONUS;
}

static void offer_word(struct reader *reader, struct reading reading, uint64_t multiplier)
{
    const struct word *word = dictionary_word(reader->dictionary, reading.node);
    const enum standing standing = standing_of(reader->query, word);
    const uint64_t score =
        scoring_word(reader->query->rules, word->length, reading.sum, multiplier);
    if (standing == STANDING_NONE || standing < reader->standing)
        return;
    if (standing > reader->standing || score > reader->score ||
        (score == reader->score && word_compare(word, reader->best->word) < 0)) {
        reader->best->word = word;
        reader->standing = standing;
        reader->score = score;
    }
}

/* Sets `is_prefix` if a word below the node is not hidden. */
static bool look_below(struct reader *reader, uint32_t parent)
{
    const struct dictionary *dictionary = reader->dictionary;
    const struct lexicon *lexicon = reader->query->lexicon;
    const struct node node = dictionary->nodes[parent];
    const uint32_t end = node_child(node, SYMBOL_COUNT);
    bool *is_prefix = &reader->best->is_prefix;
    for (uint32_t child = node.first; child < end && !*is_prefix; child++) {
        *is_prefix = !lexicon_hides_some(lexicon) ||
                     (dictionary->nodes[child].mask & NODE_IS_WORD &&
                      !lexicon_hides(lexicon, dictionary_word(dictionary, child)));
        if (!*is_prefix && !look_below(reader, child))
            return false;
    }
    return has_time(reader);
}

static void advance(struct reader *reader)
{
    const struct readings done = reader->now;
    reader->now = reader->next;
    reader->next = (struct readings){done.items, 0, done.capacity};
}

static bool read_layer(struct reader *reader)
{
    const struct path *path = reader->path;
    uint64_t multiplier = 1;
    if (!add_next(reader, (struct reading){0}))
        return false;
    advance(reader);
    for (size_t at = 0; at < path->count && reader->now.count; at++) {
        const struct tile *tile = board_tile_at(reader->query->board, path->moves[at].cell);
        multiplier = score_multiply(multiplier, tile->word_multiplier);
        if (!follow_move(reader, at))
            return false;
        advance(reader);
    }
    for (size_t i = 0; i < reader->now.count; i++) {
        const struct reading reading = reader->now.items[i];
        if (reader->dictionary->nodes[reading.node].mask & NODE_IS_WORD)
            offer_word(reader, reading, multiplier);
        if (!look_below(reader, reading.node))
            return false;
    }
    return true;
}

bool readings_choose(const struct query *query, const struct scoring *scoring,
                     const struct path *path, struct best_reading *best)
{
    struct reader reader = {query, scoring, path, query->board->workspace, .best = best};
    *best = (struct best_reading){0};
    for (size_t i = 0; (reader.dictionary = lexicon_layer(query->lexicon, i)); i++)
        if (!read_layer(&reader))
            return false;
    return true;
}

#include "daemon/verbs/cost.h"

#include "common/base/utf8.h"

enum {
    /* The most that the loop's thread takes on. */
    LOOP_CELLS = 36,
    LOOP_ALTERNATIVES = 2,
    LOOP_MASK_BYTES = 64,
    LOOP_BOARDS = 4,
    LOOP_DICE_BYTES = 400,
    LOOP_WORDS_SHOWN = 256,
    LOOP_LIST_BYTES = 512,
    /* The most that can be over within the quick lane's slice. */
    QUICK_CELLS = 4096,
    QUICK_CELLS_DEALT = 65536,
    QUICK_LIST_BYTES = 16384,
};

/* Whether a board is small, and has no wildcard and few choices of letters. */
static bool is_plain_board(struct span text)
{
    size_t cells = 0;
    size_t alternatives = 0;
    bool is_in_tile = false;
    for (size_t i = 0; i < text.size; i++) {
        const char byte = text.data[i];
        if (byte == '?')
            return false;
        cells += !is_in_tile && byte != '/' && !utf8_continues(byte);
        alternatives += byte == '|';
        is_in_tile = byte == '(' || (is_in_tile && byte != ')');
    }
    return cells <= LOOP_CELLS && alternatives <= LOOP_ALTERNATIVES;
}

/* A client's own words, such as aaaaaaaa, can have millions of paths on a small board. */
static bool has_only_configured_words(const struct request *request)
{
    const struct catalog *catalog = request->context->catalog;
    if (request->context->session->extra || request_text(request, KEY_EXTRA).size)
        return false;
    for (size_t i = 0; i < catalog->config.source_count; i++)
        if (catalog->dictionaries[i] == request->lexicon->base)
            return true;
    return false;
}

static bool is_plain_game(const struct request *request)
{
    return request->rules->swaps == 0 && request->rules->reuse == REUSE_NEVER &&
           has_only_configured_words(request);
}

static bool has_plain_dice(const struct rules *rules)
{
    return strlen(rules->dice) <= LOOP_DICE_BYTES && !strpbrk(rules->dice, "?|");
}

/* Whether a roll has no key that makes it try more than one board. */
static bool is_unconstrained(const struct request *request)
{
    for (enum key_id id = 0; id < FIRST_RULE; id++)
        if (request_has(request, id) && !(key_table[id].verbs & WITH_GAME) && id != KEY_SIZE &&
            id != KEY_SEED && id != KEY_FIRST && id != KEY_COUNT)
            return false;
    return true;
}

enum lane cost_of_roll(const struct request *request)
{
    const uint64_t shape = request_number(request, KEY_SIZE);
    const uint64_t count = request_number(request, KEY_COUNT);
    const uint64_t cells = shape ? (uint64_t)shape_rows(shape) * shape_columns(shape) : 16;
    if (cells > QUICK_CELLS || cells * count > QUICK_CELLS_DEALT)
        return LANE_LONG;
    /* Without a size there is a cell for each die. */
    return request->context->lane == LANE_LOOP && cells <= LOOP_CELLS && count <= LOOP_BOARDS &&
                   span_count(span_of(request->rules->dice), ',') < LOOP_CELLS &&
                   has_plain_dice(request->rules) && is_plain_game(request) &&
                   is_unconstrained(request)
               ? LANE_LOOP
               : LANE_QUICK;
}

/* It spends no time on a lane that the request has already left behind. */
static bool may_use_loop(const struct request *request)
{
    return request->context->lane == LANE_LOOP &&
           request_text(request, KEY_MASK).size <= LOOP_MASK_BYTES;
}

enum lane cost_of_search(const struct request *request)
{
    return may_use_loop(request) && is_plain_game(request) && is_plain_board(request->first)
               ? LANE_LOOP
               : LANE_QUICK;
}

/* It looks at the clock often, so a path of many wildcards soon moves on. */
enum lane cost_of_trace(const struct request *request)
{
    return may_use_loop(request) ? LANE_LOOP : LANE_QUICK;
}

/* Under max_tier, counting the words with a prefix visits each. */
enum lane cost_of_lookup(const struct request *request)
{
    const bool is_short =
        request_number(request, KEY_TOP) <= LOOP_WORDS_SHOWN && !request->lexicon->max_tier;
    return !request_has(request, KEY_PREFIX) || is_short ? LANE_LOOP : LANE_QUICK;
}

enum lane cost_lane_to_compile(size_t bytes)
{
    if (bytes <= LOOP_LIST_BYTES)
        return LANE_LOOP;
    return bytes <= QUICK_LIST_BYTES ? LANE_QUICK : LANE_LONG;
}

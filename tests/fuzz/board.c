/* Boards, as people type them and on the wire, and files of dice, whose faces are typed as tiles
 * are. The first byte picks the rules and the hints. */
#include "client/input/board_reader.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice_file.h"
#include "common/rules/presets.h"
#include "daemon/search/general/general.h"
#include "daemon/search/search.h"
#include "tests/fuzz/fixture.h"

enum { CELL_LIMIT = 400 };
enum {
    PLAIN_Q = 1,
    FOLDS = 2,
    HAS_SHAPE = 4,
    PORTABLE = 8,
    WRAPS = 16,
    ROOK = 32,
    REVISITS = 64,
    HAS_MASK = 128
};

static bool q_is_qu(void *rules)
{
    return ((const struct rules *)rules)->q == Q_IS_QU;
}

static void check_reads_back(const struct board *board, const struct rules *rules)
{
    struct buffer printed = {0};
    struct buffer again = {0};
    struct board copy;
    struct error error;
    board_print(board, &printed);
    REQUIRE(wire_is_value(buffer_span(&printed)));
    board_init(&copy, board->folding, rules, board->workspace);
    REQUIRE(board_parse(&copy, buffer_span(&printed), CELL_LIMIT, &error));
    REQUIRE(copy.rows == board->rows && copy.columns == board->columns);
    board_print(&copy, &again);
    REQUIRE(span_equal(buffer_span(&printed), buffer_span(&again)));
    buffer_free(&printed);
    buffer_free(&again);
}

/* The fastest method and the general one must agree, unless either runs out of time. */
static void check_solves(const struct board *board, const struct dictionary *dictionary,
                         const struct rules *rules)
{
    struct query query = {&(struct lexicon){.base = dictionary}, board, rules, WANT_PATHS, NO_CELL};
    struct solution fast;
    struct solution general;
    if (search_solve(&query, board->workspace, &fast) &&
        search_solve_by(&general_method, &query, board->workspace, &general) == OUTCOME_SOLVED)
        REQUIRE(fast.score == general.score && fast.count == general.count &&
                fast.longest == general.longest);
}

static void read_wire(struct span text, const struct rules *rules, unsigned choices)
{
    static struct dictionary *dictionaries[2];
    bool folds = choices & FOLDS;
    if (!dictionaries[folds])
        dictionaries[folds] = fixture_dictionary(folds);
    struct board board;
    struct error error = {0};
    board_init(&board, &dictionaries[folds]->folding, rules, fixture_workspace(choices & PORTABLE));
    if (board_parse(&board, text, CELL_LIMIT, &error)) {
        check_reads_back(&board, rules);
        check_solves(&board, dictionaries[folds], rules);
    } else {
        fixture_check_error(&error);
    }
}

/* Any bytes are cut into boards that are safe to send, or refused; and the cutting ends. */
static void read_stream(struct span text, const struct board_hints *hints, bool is_batch,
                        unsigned choices)
{
    struct boards boards = {.is_batch = is_batch, .hints = *hints};
    size_t count = 0;
    lines_from_text(&boards.lines, text);
    for (enum board_status status; (status = boards_next(&boards)) != BOARD_END;) {
        REQUIRE(++count <= text.size && boards.line >= 1 && boards.line <= text.size);
        /* Else a board could carry a key, or a second request. */
        if (status == BOARD_READY)
            REQUIRE(boards.wire.size && wire_is_value(boards.wire) && !span_has(boards.wire, '='));
        if (status == BOARD_READY && count == 1 && !is_batch)
            read_wire(boards.wire, hints->context, choices);
        if (status == BOARD_BAD)
            fixture_check_error(&boards.error);
    }
    boards_close(&boards);
}

/* Any bytes are refused, or give dice that are safe to send and are not taken for a file again. */
static void read_dice(struct span text, size_t cells, struct rules rules)
{
    struct buffer contents = fixture_copy((const uint8_t *)text.data, text.size);
    struct buffer dice = {0};
    struct error error = {0};
    bool is_read = dice_from_contents(&contents, "dice", cells, &dice, &error);
    if (is_read) {
        struct span value = buffer_span(&dice);
        REQUIRE(wire_is_value(value) && span_has(value, ',') && value.size < RULES_DICE_BYTES);
    }
    if (!is_read || !rules_set(&rules, KEY_DICE, buffer_span(&dice), &error))
        fixture_check_error(&error);
    buffer_free(&dice);
    buffer_free(&contents);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const unsigned choices = data[0];
    struct span text = {(const char *)data + 1, size - 1};
    struct rules rules;
    struct error error = {0};
    REQUIRE(preset_load(span_of(choices & PLAIN_Q ? "ruzzle" : "classic"), &rules, &error));
    rules.wrap = !!(choices & WRAPS);
    rules.adjacency = choices & ROOK ? ADJACENCY_ROOK : ADJACENCY_KING;
    rules.reuse = choices & REVISITS ? REUSE_REVISIT : REUSE_NEVER;
    struct board_hints hints = {choices & HAS_SHAPE ? 2 : 0, choices & HAS_SHAPE ? 3 : 0,
                                .q_is_qu = q_is_qu, .context = &rules};
    if (choices & HAS_MASK) {
        REQUIRE(mask_parse(&hints.mask, span_of("x.x/.../xxx"), &error));
        hints.rows = hints.columns = 3;
    }
    read_stream(text, &hints, false, choices);
    read_stream(text, &hints, true, choices);
    read_dice(text, (size_t)hints.rows * hints.columns, rules);
    if (utf8_valid_size(text) < text.size)
        return 0; /* the other readers are given only valid UTF-8 */
    read_wire(text, &rules, choices);
    return 0;
}

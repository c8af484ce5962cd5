#include "daemon/game/dealer.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice.h"
#include "common/text/notation.h"
#include "daemon/game/frame.h"

static bool no_memory(const struct dealer *dealer, struct error *error)
{
    return workspace_explain(dealer->board.workspace, error);
}

static bool read_dice(struct dealer *dealer, struct span text, struct error *error)
{
    struct workspace *workspace = dealer->board.workspace;
    struct die *stock = &dealer->stock;
    dealer->dice = workspace_allocate(workspace, text.size, sizeof *dealer->dice);
    stock->faces = workspace_allocate(workspace, text.size, sizeof *stock->faces);
    dealer->die_at = workspace_allocate(workspace, text.size, sizeof *dealer->die_at);
    if (!dealer->dice || !stock->faces || !dealer->die_at)
        return no_memory(dealer, error);
    for (struct span faces; wire_next_item(&text, &faces);) {
        struct die *die = &dealer->dice[dealer->die_count++];
        *die = (struct die){stock->faces + stock->face_count, 0};
        for (; faces.size; die->face_count++) {
            if (faces.data[0] == '#' || faces.data[0] == '_') {
                die->faces[die->face_count] = TILE_BLOCKED;
                faces = span_after(faces, 1);
            } else if (!board_take_tile(&dealer->board, &faces, &die->faces[die->face_count],
                                        error)) {
                return FAIL_AT(error, "die %zu: ", dealer->die_count);
            }
        }
        stock->face_count += die->face_count;
    }
    return true;
}

static bool read_letters(struct dealer *dealer, struct error *error)
{
    const struct dictionary *dictionary = dealer->lexicon->base;
    struct workspace *workspace = dealer->board.workspace;
    size_t count = dictionary->letter_count;
    struct buffer texts = {workspace_allocate(workspace, count + 1, 4), 0, (count + 1) * 4};
    dealer->die_count = 0;
    dealer->stock = (struct die){workspace_allocate(workspace, count, sizeof(uint16_t)), count};
    dealer->weights = workspace_allocate(workspace, count, sizeof *dealer->weights);
    if (!texts.data || !dealer->stock.faces || !dealer->weights)
        return no_memory(dealer, error);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct letter *letter = &dictionary->alphabet[i];
        const uint32_t code_point = letter->code_point;
        if (code_point >= 'a' && code_point <= 'z' && code_point != 'q' &&
            !folding_changes_ascii(&dictionary->folding)) {
            dealer->stock.faces[i] = (uint16_t)(code_point - 'a');
            total += letter->count;
        } else if (letter_is_letter(code_point) || letter_is_sign(code_point)) {
            const size_t start = texts.size;
            buffer_add_letter(&texts, code_point);
            struct span text = span_after(buffer_span(&texts), start);
            if (!board_take_tile(&dealer->board, &text, &dealer->stock.faces[i], error))
                return false;
            total += letter->count;
        } else {
            dealer->stock.faces[i] = TILE_BLOCKED; /* an accent alone is no tile */
        }
        dealer->weights[i] = total;
    }
    return total > 0 || FAIL(error, ERROR_UNMET, "the dictionary has no letters to deal");
}

static bool has_blank_face(const struct dealer *dealer)
{
    for (size_t i = 0; i < dealer->stock.face_count; i++)
        if (tile_equal(board_tile(&dealer->board, dealer->stock.faces[i]),
                       &built_in_tiles[TILE_BLOCKED]))
            return true;
    return false;
}

static size_t count_open_cells(const struct dealer *dealer)
{
    size_t count = dealer->board.cell_count;
    for (size_t cell = 0; dealer->is_hole && cell < dealer->board.cell_count; cell++)
        count -= dealer->is_hole[cell];
    return count;
}

/* A fixed . is the blank face of a die, and where no die has one it is a hole, like #. */
static bool seat_dice(struct dealer *dealer, struct error *error)
{
    const struct board *board = &dealer->board;
    if (dealer->is_hole && !has_blank_face(dealer))
        for (size_t cell = 0; cell < board->cell_count; cell++)
            dealer->is_hole[cell] = dealer->fixed[cell] == TILE_BLOCKED;
    dealer->seat_count = count_open_cells(dealer);
    if (!dealer->is_hole || dealer->seat_count == board->cell_count)
        return dealer->die_count >= board->cell_count ||
               FAIL(error, ERROR_BAD_VALUE, "%zu dice cannot fill a board of %ux%u",
                    dealer->die_count, board->rows, board->columns);
    if (dealer->die_count < dealer->seat_count)
        return FAIL(error, ERROR_BAD_VALUE, "%zu dice cannot fill %zu open cells",
                    dealer->die_count, dealer->seat_count);
    dealer->seats = workspace_allocate(board->workspace, dealer->seat_count, sizeof(uint32_t));
    if (!dealer->seats)
        return no_memory(dealer, error);
    for (uint32_t cell = 0, seat = 0; cell < board->cell_count; cell++)
        if (!dealer->is_hole[cell])
            dealer->seats[seat++] = cell;
    return true;
}

static bool choose_shape(struct dealer *dealer, const struct deal_order *order, struct error *error)
{
    struct board *board = &dealer->board;
    uint32_t rows = dealer->fixed ? board->rows : order->rows;
    uint32_t columns = dealer->fixed ? board->columns : order->columns;
    if (rows == 0)
        rows = columns = dealer->die_count ? notation_square_side(dealer->die_count) : 4;
    if (rows == 0)
        return FAIL(error, ERROR_BAD_VALUE, "%zu dice do not make a square; give a size",
                    dealer->die_count);
    if (!board_set_shape(board, rows, columns, order->cell_limit, error))
        return false;
    dealer->seat_count = board->cell_count;
    const bool has_dice =
        dealer->die_count && (order->needs_dice || dealer->die_count == board->cell_count ||
                              dealer->die_count == count_open_cells(dealer));
    return has_dice ? seat_dice(dealer, error) : read_letters(dealer, error);
}

static bool read_word(struct dealer *dealer, struct span text, struct word_forms *forms,
                      struct error *error)
{
    const struct word *word = NULL;
    bool is_banned = false;
    if (letters_normalize(dealer->board.folding, text, forms) == FLAW_NONE)
        word = lexicon_find(dealer->lexicon, forms, &is_banned);
    if (!word || word->length < dealer->rules->min_length ||
        word->length > dealer->rules->max_length)
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is %s", SHOWN(text),
                    word ? "too short or too long for the rules" : "not in the dictionary");
    char *key = workspace_allocate(dealer->board.workspace, forms->key.size, 1);
    if (!key)
        return no_memory(dealer, error);
    memcpy(key, forms->key.data, forms->key.size);
    dealer->words[dealer->word_count++] = (struct wanted_word){word, {key, forms->key.size}};
    return true;
}

static bool read_words(struct dealer *dealer, struct span list, struct error *error)
{
    struct word_forms forms = {0};
    dealer->words = workspace_allocate(dealer->board.workspace, span_count(list, ',') + 1,
                                       sizeof *dealer->words);
    if (!dealer->words)
        return no_memory(dealer, error);
    bool ok = true;
    for (struct span text; ok && wire_next_item(&list, &text);)
        ok = read_word(dealer, text, &forms, error);
    word_forms_free(&forms);
    return ok;
}

bool dealer_init(struct dealer *dealer, const struct deal_order *order, struct workspace *workspace,
                 struct error *error)
{
    *dealer = (struct dealer){.lexicon = order->lexicon, .rules = order->rules};
    board_init(&dealer->board, &order->lexicon->base->folding, order->rules, workspace);
    const char *set = dice_set_find(span_of(order->rules->dice));
    if (!frame_read(dealer, order, error) ||
        !read_dice(dealer, span_of(set ? set : order->rules->dice), error) ||
        !choose_shape(dealer, order, error) || !frame_mark_stock(dealer, error))
        return false;

    size_t size = dealer->board.cell_count * sizeof(uint16_t);
    if (!dealer->fixed && (dealer->fixed = workspace_allocate(workspace, size, 1)))
        memset(dealer->fixed, 0xff, size);
    dealer->placed = workspace_allocate(workspace, size, 1);
    dealer->dealt =
        dealer->marks_count ? workspace_allocate(workspace, size, 1) : dealer->board.cells;
    if (!dealer->fixed || !dealer->placed || !dealer->dealt)
        return no_memory(dealer, error);
    return read_words(dealer, order->contains, error);
}

bool dealer_die_shows(const struct dealer *dealer, const struct die *die, uint16_t tile)
{
    for (size_t i = 0; i < die->face_count; i++)
        if (tile_equal(board_tile(&dealer->board, die->faces[i]), board_tile(&dealer->board, tile)))
            return true;
    return false;
}

void dealer_save(const struct dealer *dealer, struct buffer *out)
{
    for (size_t cell = 0; cell < dealer->board.cell_count; cell++)
        buffer_printf(out, "%s%u", cell ? "." : "", dealer->dealt[cell]);
    for (size_t i = 0; i < dealer->die_count; i++)
        buffer_printf(out, ".%u", dealer->die_at[i]);
}

static bool load_numbers(struct span *text, uint16_t *numbers, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t number = 0;
        if (!span_to_number(span_cut(text, '.'), &number) || number >= limit)
            return false;
        numbers[i] = (uint16_t)number;
    }
    return true;
}

static bool stock_has(const struct dealer *dealer, uint16_t tile)
{
    for (size_t i = 0; i < dealer->stock.face_count; i++)
        if (dealer->stock.faces[i] == tile)
            return true;
    return false;
}

bool dealer_load(struct dealer *dealer, struct span text)
{
    struct board *board = &dealer->board;
    if (!load_numbers(&text, dealer->dealt, board->cell_count, TILE_BUILT_IN + board->tile_count) ||
        !load_numbers(&text, dealer->die_at, dealer->die_count, dealer->die_count) || text.data)
        return false;
    for (size_t i = 0; i < dealer->die_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (dealer->die_at[earlier] == dealer->die_at[i])
                return false;
    for (size_t seat = 0; dealer->die_count && seat < dealer->seat_count; seat++)
        if (!dealer_die_shows(dealer, &dealer->dice[dealer->die_at[seat]],
                              dealer->dealt[dealer_cell_of(dealer, seat)]))
            return false;
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        const uint16_t tile = dealer->dealt[cell];
        if (dealer->fixed[cell] == TILE_UNSET ? !stock_has(dealer, tile)
                                              : tile != dealer->fixed[cell])
            return false;
        dealer_put(dealer, cell, tile);
    }
    return true;
}

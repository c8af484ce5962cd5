/* Makes a dealer from its order: the frame, the dice or letters, and the words. */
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

static struct span faces_of(const struct rules *rules)
{
    const char *set = dice_set_find(span_of(rules->dice));
    return span_of(set ? set : rules->dice);
}

uint32_t dealer_usual_side(const struct rules *rules)
{
    size_t count = 0;
    for (struct span dice = faces_of(rules), die; wire_next_item(&dice, &die);)
        count++;
    return notation_square_side(count) ? notation_square_side(count) : 4;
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
        dealer->die_at[dealer->die_count] = (uint16_t)dealer->die_count;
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
    const struct lexicon whole = lexicon_with_bonus(dealer->lexicon);
    bool is_banned = false;
    if (letters_normalize(dealer->board.folding, text, forms) == FLAW_NONE)
        word = lexicon_find(&whole, forms, &is_banned);
    if (word && lexicon_is_bonus(dealer->lexicon, word))
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is of tier %u, which max_tier hides",
                    SHOWN(text), lexicon_tier(dealer->lexicon, word));
    if (!word || word->length < dealer->rules->min_length ||
        word->length > dealer->rules->max_length)
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is %s", SHOWN(text),
                    word ? "too short or too long for the rules" : "not in the dictionary");
    char *key = workspace_allocate(dealer->board.workspace, forms->key.size, 1);
    if (!key)
        return no_memory(dealer, error);
    memcpy(key, forms->key.data, forms->key.size);
    dealer->words[dealer->word_count++] =
        (struct wanted_word){word_spelling(word), {key, forms->key.size}};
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
    if (!frame_read(dealer, order, error) ||
        !read_dice(dealer, order->shuns_dice ? span_of("") : faces_of(order->rules), error) ||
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

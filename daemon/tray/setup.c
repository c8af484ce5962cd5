/* Makes a tray from its order: the frame, the dice or letters, and the words. */
#include "daemon/tray/tray.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/dice.h"
#include "common/text/notation.h"
#include "daemon/tray/frame.h"

static bool no_memory(const struct tray *tray, struct error *error)
{
    return workspace_explain(tray->board.workspace, error);
}

static struct span faces_of(const struct rules *rules)
{
    const char *set = dice_set_find(span_of(rules->dice));
    return span_of(set ? set : rules->dice);
}

uint32_t tray_usual_side(const struct rules *rules)
{
    size_t count = 0;
    for (struct span dice = faces_of(rules), die; wire_next_item(&dice, &die);)
        count++;
    return notation_square_side(count) ? notation_square_side(count) : 4;
}

static bool read_dice(struct tray *tray, struct span text, struct error *error)
{
    struct workspace *workspace = tray->board.workspace;
    struct die *stock = &tray->stock;
    tray->dice = workspace_allocate(workspace, text.size, sizeof *tray->dice);
    stock->faces = workspace_allocate(workspace, text.size, sizeof *stock->faces);
    tray->die_at = workspace_allocate(workspace, text.size, sizeof *tray->die_at);
    if (!tray->dice || !stock->faces || !tray->die_at)
        return no_memory(tray, error);
    for (struct span faces; wire_next_item(&text, &faces);) {
        tray->die_at[tray->die_count] = (uint16_t)tray->die_count;
        struct die *die = &tray->dice[tray->die_count++];
        *die = (struct die){stock->faces + stock->face_count, 0};
        for (; faces.size; die->face_count++) {
            if (faces.data[0] == '#' || faces.data[0] == '_') {
                die->faces[die->face_count] = TILE_BLOCKED;
                faces = span_after(faces, 1);
            } else if (!board_take_tile(&tray->board, &faces, &die->faces[die->face_count],
                                        error)) {
                return FAIL_AT(error, "die %zu: ", tray->die_count);
            }
        }
        stock->face_count += die->face_count;
    }
    return true;
}

static bool read_letters(struct tray *tray, struct error *error)
{
    const struct dictionary *dictionary = tray->lexicon->base;
    struct workspace *workspace = tray->board.workspace;
    size_t count = dictionary->letter_count;
    struct buffer texts = {workspace_allocate(workspace, count + 1, 4), 0, (count + 1) * 4};
    tray->die_count = 0;
    tray->stock = (struct die){workspace_allocate(workspace, count, sizeof(uint16_t)), count};
    tray->weights = workspace_allocate(workspace, count, sizeof *tray->weights);
    if (!texts.data || !tray->stock.faces || !tray->weights)
        return no_memory(tray, error);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct letter *letter = &dictionary->alphabet[i];
        const uint32_t code_point = letter->code_point;
        if (code_point >= 'a' && code_point <= 'z' && code_point != 'q' &&
            !folding_changes_ascii(&dictionary->folding)) {
            tray->stock.faces[i] = (uint16_t)(code_point - 'a');
            total += letter->count;
        } else if (letter_is_letter(code_point) || letter_is_sign(code_point)) {
            const size_t start = texts.size;
            buffer_add_letter(&texts, code_point);
            struct span text = span_after(buffer_span(&texts), start);
            if (!board_take_tile(&tray->board, &text, &tray->stock.faces[i], error))
                return false;
            total += letter->count;
        } else {
            tray->stock.faces[i] = TILE_BLOCKED; /* an accent alone is no tile */
        }
        tray->weights[i] = total;
    }
    return total > 0 || FAIL(error, ERROR_UNMET, "the dictionary has no letters to deal");
}

static bool has_blank_face(const struct tray *tray)
{
    for (size_t i = 0; i < tray->stock.face_count; i++)
        if (tile_equal(board_tile(&tray->board, tray->stock.faces[i]),
                       &built_in_tiles[TILE_BLOCKED]))
            return true;
    return false;
}

static size_t count_open_cells(const struct tray *tray)
{
    size_t count = tray->board.cell_count;
    for (size_t cell = 0; tray->is_hole && cell < tray->board.cell_count; cell++)
        count -= tray->is_hole[cell];
    return count;
}

/* A fixed . is the blank face of a die, and where no die has one it is a hole, like #. */
static bool seat_dice(struct tray *tray, struct error *error)
{
    const struct board *board = &tray->board;
    if (tray->is_hole && !has_blank_face(tray))
        for (size_t cell = 0; cell < board->cell_count; cell++)
            tray->is_hole[cell] = tray->fixed[cell] == TILE_BLOCKED;
    tray->seat_count = count_open_cells(tray);
    if (!tray->is_hole || tray->seat_count == board->cell_count)
        return tray->die_count >= board->cell_count ||
               FAIL(error, ERROR_BAD_VALUE, "%zu dice cannot fill a board of %ux%u",
                    tray->die_count, board->rows, board->columns);
    if (tray->die_count < tray->seat_count)
        return FAIL(error, ERROR_BAD_VALUE, "%zu dice cannot fill %zu open cells", tray->die_count,
                    tray->seat_count);
    tray->seats = workspace_allocate(board->workspace, tray->seat_count, sizeof(uint32_t));
    if (!tray->seats)
        return no_memory(tray, error);
    for (uint32_t cell = 0, seat = 0; cell < board->cell_count; cell++)
        if (!tray->is_hole[cell])
            tray->seats[seat++] = cell;
    return true;
}

static bool choose_shape(struct tray *tray, const struct tray_order *order, struct error *error)
{
    struct board *board = &tray->board;
    uint32_t rows = tray->fixed ? board->rows : order->rows;
    uint32_t columns = tray->fixed ? board->columns : order->columns;
    if (rows == 0)
        rows = columns = tray->die_count ? notation_square_side(tray->die_count) : 4;
    if (rows == 0)
        return FAIL(error, ERROR_BAD_VALUE, "%zu dice do not make a square; give a size",
                    tray->die_count);
    if (!board_set_shape(board, rows, columns, order->cell_limit, error))
        return false;
    tray->seat_count = board->cell_count;
    const bool has_dice =
        tray->die_count && (order->needs_dice || tray->die_count == board->cell_count ||
                            tray->die_count == count_open_cells(tray));
    return has_dice ? seat_dice(tray, error) : read_letters(tray, error);
}

static bool read_word(struct tray *tray, struct span text, struct word_forms *forms,
                      struct error *error)
{
    const struct word *word = NULL;
    const struct lexicon whole = lexicon_with_bonus(tray->lexicon);
    bool is_banned = false;
    if (letters_normalize(tray->board.folding, text, forms) == FLAW_NONE)
        word = lexicon_find(&whole, forms, &is_banned);
    if (word && lexicon_is_bonus(tray->lexicon, word))
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is of tier %u, which max_tier hides",
                    SHOWN(text), lexicon_tier(tray->lexicon, word));
    if (!word || word->length < tray->rules->min_length || word->length > tray->rules->max_length)
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is %s", SHOWN(text),
                    word ? "too short or too long for the rules" : "not in the dictionary");
    char *key = workspace_allocate(tray->board.workspace, forms->key.size, 1);
    uint32_t *cells = workspace_allocate(tray->board.workspace, forms->key.size, sizeof *cells);
    if (!key || !cells)
        return no_memory(tray, error);
    tray->placements[tray->word_count] = (struct placement){cells, 0};
    memcpy(key, forms->key.data, forms->key.size);
    tray->words[tray->word_count++] =
        (struct wanted_word){word_spelling(word), {key, forms->key.size}};
    return true;
}

static bool read_words(struct tray *tray, struct span list, struct error *error)
{
    struct word_forms forms = {0};
    const size_t most = span_count(list, ',') + 1;
    tray->words = workspace_allocate(tray->board.workspace, most, sizeof *tray->words);
    tray->placements = workspace_allocate(tray->board.workspace, most, sizeof *tray->placements);
    if (!tray->words || !tray->placements)
        return no_memory(tray, error);
    bool ok = true;
    for (struct span text; ok && wire_next_item(&list, &text);)
        ok = read_word(tray, text, &forms, error);
    word_forms_free(&forms);
    return ok;
}

bool tray_init(struct tray *tray, const struct tray_order *order, struct workspace *workspace,
               struct error *error)
{
    *tray = (struct tray){.lexicon = order->lexicon, .rules = order->rules};
    board_init(&tray->board, &order->lexicon->base->folding, order->rules, workspace);
    if (!frame_read(tray, order, error) ||
        !read_dice(tray, order->shuns_dice ? span_of("") : faces_of(order->rules), error) ||
        !choose_shape(tray, order, error) || !frame_mark_stock(tray, error))
        return false;

    size_t size = tray->board.cell_count * sizeof(uint16_t);
    if (!tray->fixed && (tray->fixed = workspace_allocate(workspace, size, 1)))
        memset(tray->fixed, 0xff, size);
    tray->placed = workspace_allocate(workspace, size, 1);
    tray->dealt = tray->marks_count ? workspace_allocate(workspace, size, 1) : tray->board.cells;
    if (!tray->fixed || !tray->placed || !tray->dealt)
        return no_memory(tray, error);
    memcpy(tray->placed, tray->fixed, size);
    return read_words(tray, order->contains, error);
}

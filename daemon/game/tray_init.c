/* Works out what a tray is dealt from, and what is asked of it. */
#include "daemon/game/tray.h"

#include "common/notation.h"
#include "common/presets.h"
#include "common/text.h"
#include "common/wire.h"

static bool no_memory(const struct tray *tray, struct error *error)
{
    return workspace_explain(tray->board.workspace, error);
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
        size_t start = texts.size;
        buffer_add_letter(&texts, letter->code_point);
        struct span text = span_after(buffer_span(&texts), start);
        tray->stock.faces[i] = TILE_BLOCKED;
        if (letter_is_letter(letter->code_point)) { /* a mark alone is no tile */
            if (!board_take_tile(&tray->board, &text, &tray->stock.faces[i], error))
                return false;
            total += letter->count;
        }
        tray->weights[i] = total;
    }
    return total > 0 || FAIL(error, ERROR_UNMET, "the dictionary has no letters to deal");
}

/* Reads the fixed tiles as a board of their own, with a tile that nobody types for each *. */
static bool read_fixed(struct tray *tray, const struct tray_order *order, struct error *error)
{
    static const char free_tile[] = "(.:0)";
    struct board *board = &tray->board;
    size_t capacity = order->fixed.size * sizeof free_tile;
    struct buffer text = {workspace_allocate(board->workspace, capacity, 1), 0, capacity};
    if (!text.data)
        return no_memory(tray, error);
    for (size_t i = 0; i < order->fixed.size; i++) {
        if (order->fixed.data[i] == '*')
            buffer_add_text(&text, free_tile);
        else
            buffer_add_byte(&text, order->fixed.data[i]);
    }
    uint16_t free_number = 0;
    if (!board_parse(board, buffer_span(&text), order->cell_limit, error) ||
        !board_take_tile(board, &(struct span){free_tile, sizeof free_tile - 1}, &free_number,
                         error))
        return FAIL_AT(error, "fixed: ");
    if (order->rows && (order->rows != board->rows || order->columns != board->columns))
        return FAIL(error, ERROR_BAD_VALUE, "fixed is %ux%u, but size is %ux%u", board->rows,
                    board->columns, order->rows, order->columns);
    tray->fixed = board->cells;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        tray->fixed[cell] = tray->fixed[cell] == free_number ? TILE_UNSET : tray->fixed[cell];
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
    if (!tray->die_count || (!order->needs_dice && tray->die_count != board->cell_count))
        return read_letters(tray, error);
    return tray->die_count >= board->cell_count ||
           FAIL(error, ERROR_BAD_VALUE, "%zu dice cannot fill a board of %ux%u", tray->die_count,
                rows, columns);
}

static bool read_word(struct tray *tray, struct span text, struct word_forms *forms,
                      struct error *error)
{
    const struct word *word = NULL;
    bool is_banned = false;
    if (letters_normalize(tray->board.folding, text, forms) == FLAW_NONE)
        word = lexicon_find(tray->lexicon, forms, &is_banned);
    if (!word || word->length < tray->rules->min_length || word->length > tray->rules->max_length)
        return FAIL(error, ERROR_UNMET, "contains: \"%.*s\" is %s", SHOWN(text),
                    word ? "too short or too long for the rules" : "not in the dictionary");
    char *key = workspace_allocate(tray->board.workspace, forms->key.size, 1);
    if (!key)
        return no_memory(tray, error);
    memcpy(key, forms->key.data, forms->key.size);
    tray->words[tray->word_count++] = (struct wanted_word){word, {key, forms->key.size}};
    return true;
}

static bool read_words(struct tray *tray, struct span list, struct error *error)
{
    struct word_forms forms = {0};
    tray->words =
        workspace_allocate(tray->board.workspace, span_count(list, ',') + 1, sizeof *tray->words);
    if (!tray->words)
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
    const char *set = dice_set_find(span_of(order->rules->dice));
    if ((order->fixed.size && !read_fixed(tray, order, error)) ||
        !read_dice(tray, span_of(set ? set : order->rules->dice), error) ||
        !choose_shape(tray, order, error))
        return false;

    size_t size = tray->board.cell_count * sizeof(uint16_t);
    if (!tray->fixed && (tray->fixed = workspace_allocate(workspace, size, 1)))
        memset(tray->fixed, 0xff, size);
    tray->placed = workspace_allocate(workspace, size, 1);
    if (!tray->fixed || !tray->placed)
        return no_memory(tray, error);
    return read_words(tray, order->contains, error);
}

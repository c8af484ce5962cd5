#include "daemon/verbs/tray_request.h"

#include "daemon/dictionary/compile.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/resolve.h"

struct tray_order tray_request_order(const struct request *request, size_t cell_limit)
{
    return (struct tray_order){
        .lexicon = request->lexicon,
        .rules = request->rules,
        .rows = shape_rows(request_number(request, KEY_SIZE)),
        .columns = shape_columns(request_number(request, KEY_SIZE)),
        .needs_dice = request_has(request, KEY_DICE),
        .fixed = request_text(request, KEY_FIXED),
        .shape = request_text(request, KEY_MASK),
        .contains = request_text(request, KEY_CONTAINS),
        .cell_limit = size_min(cell_limit, request->limits->board_cells),
    };
}

bool tray_request_seed(struct seeded_tray *seeded, struct request *request)
{
    seeded->seed = request_text(request, KEY_SEED);
    if (seeded->seed.data)
        return true;
    seeded->seed = (struct span){seeded->own_seed, SEED_SIZE - 1};
    return wire_make_seed(seeded->own_seed, request->error);
}

bool tray_request_open(struct seeded_tray *seeded, struct request *request, size_t cell_limit)
{
    const struct tray_order order = tray_request_order(request, cell_limit);
    return tray_request_seed(seeded, request) &&
           tray_init(&seeded->tray, &order, request->context->workspace, request->error);
}

/* Leaves `avoid` NULL if there is nothing to avoid. */
static bool compile_avoided(struct request *request, const struct dictionary **avoid)
{
    struct span words = request_text(request, KEY_AVOID);
    if (words.size == 0)
        return true;
    struct collection collection = {.options.folding = request->lexicon->base->folding,
                                    .may_go_on = workspace_is_wanted,
                                    .argument = request->context->workspace};
    for (struct span word; wire_next_item(&words, &word);)
        collection_add(&collection, word, false);
    bool ok = !collection.kept || (*avoid = compile_dictionary(&collection, request->error));
    collection_free(&collection);
    return ok;
}

static bool fold_alike(const struct folding *a, const struct folding *b)
{
    struct buffer left = {0};
    struct buffer right = {0};
    list_options_describe(&(struct list_options){.folding = *a}, &left);
    list_options_describe(&(struct list_options){.folding = *b}, &right);
    bool are_alike = span_equal(buffer_span(&left), buffer_span(&right));
    buffer_free(&left);
    buffer_free(&right);
    return are_alike;
}

/* Leaves `avoid` NULL if the request names none. */
static bool find_avoided(struct request *request, const struct dictionary **avoid)
{
    if (!request_has(request, KEY_AVOID_DICT))
        return true;
    const struct dictionary *named =
        resolve_dictionary(request, request_text(request, KEY_AVOID_DICT), (struct span){0});
    if (!named)
        return false;
    if (!fold_alike(&named->folding, &request->lexicon->base->folding))
        return FAIL(
            request->error, ERROR_BAD_VALUE,
            "avoid_dict must fold letters as the dictionary does; upload it with fold_like");
    *avoid = dictionary_hold(named);
    return true;
}

bool tray_request_avoided(struct request *request, bool is_clean_by_default,
                          struct avoided *avoided)
{
    *avoided = (struct avoided){0};
    bool ok =
        find_avoided(request, &avoided->lists[1]) && compile_avoided(request, &avoided->lists[0]);
    if (ok && request_number_or(request, KEY_CLEAN, is_clean_by_default))
        ok = clean_list_open(&avoided->offensive, &request->lexicon->base->folding, request->error);
    if (!ok)
        avoided_release(avoided);
    return ok;
}

void tray_request_add_board(struct buffer *out, const struct board *board, uint64_t score,
                            uint64_t words)
{
    reply_add_board(out, board);
    wire_add_number(out, FIELD_SCORE, score);
    wire_add_number(out, FIELD_WORDS, words);
}

void tray_request_add_totals(struct buffer *out, const struct seeded_tray *seeded, uint64_t boards)
{
    buffer_add_text(out, "ok");
    wire_add_number(out, FIELD_BOARDS, boards);
    wire_add_field(out, FIELD_SEED, seeded->seed);
    wire_add_boolean(out, FIELD_DICE, seeded->tray.die_count);
}

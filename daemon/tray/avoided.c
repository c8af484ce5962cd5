#include "daemon/tray/avoided.h"

#include "common/base/utf8.h"
#include "daemon/search/search.h"

void avoided_release(struct avoided *avoided)
{
    for (size_t i = 0; i < COUNT_OF(avoided->lists); i++)
        dictionary_release(avoided->lists[i]);
    clean_list_close(&avoided->offensive);
}

struct letters {
    uint32_t at[WORD_LETTERS_MAX];
    size_t count;
    bool is_joined[WORD_LETTERS_MAX + 1]; /* one tile could spell this letter and the one before */
    bool is_bound[WORD_LETTERS_MAX];      /* its tile could be one that no path takes backwards */
};

static void note_tile(struct letters *word, const struct tile *tile)
{
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        for (size_t start = 0; start < word->count; start++) {
            if (!face_spells(face, word->at, word->count, start))
                continue;
            for (size_t i = start; i < start + face->length; i++) {
                word->is_joined[i] |= i > start;
                word->is_bound[i] |= face->length > 1 || face->only_first || face->only_last;
            }
        }
    }
}

static struct letters letters_of(const struct tray *tray, const struct die *others, struct span key)
{
    struct letters word = {0};
    while (key.size && word.count < WORD_LETTERS_MAX)
        word.at[word.count++] = utf8_next(&key);
    for (size_t i = 0; i < tray->stock.face_count; i++)
        note_tile(&word, board_tile(&tray->board, tray->stock.faces[i]));
    for (size_t i = 0; i < others->face_count; i++)
        note_tile(&word, board_tile(&tray->board, others->faces[i]));
    return word;
}

/* Any run of a path's tiles is a path too, and so is the same run backwards. */
static const struct word *find_part(const struct letters *word, const struct dictionary *avoid,
                                    struct buffer *key)
{
    const struct word *found = NULL;
    for (size_t start = 0; !found && start < word->count; start++) {
        key->size = 0;
        for (size_t i = start; !found && !word->is_joined[start] && i < word->count; i++) {
            buffer_add_letter(key, word->at[i]);
            found = word->is_joined[i + 1] ? NULL : dictionary_find(avoid, buffer_span(key));
        }
        key->size = 0;
        for (size_t i = start + 1; !found && i-- > 0 && !word->is_bound[i];) {
            buffer_add_letter(key, word->at[i]);
            found = dictionary_find(avoid, buffer_span(key));
        }
    }
    return found;
}

/* Lists once each tile, beside the stock's, that may be more than a letter: the fixed ones, and the
 * qu that a word can bring to a dictionary without q. */
static bool list_other_tiles(const struct tray *tray, struct die *others)
{
    const struct board *board = &tray->board;
    const size_t tile_count = TILE_BUILT_IN + board->tile_count;
    bool *is_listed = workspace_allocate_zeroed(board->workspace, tile_count, sizeof *is_listed);
    *others = (struct die){workspace_allocate(board->workspace, tile_count, sizeof(uint16_t)), 0};
    if (!is_listed || !others->faces)
        return false;
    is_listed[TILE_QU] = board->q_is_qu && !tray->die_count;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        if (tray->fixed[cell] != TILE_UNSET)
            is_listed[tray->fixed[cell]] = true;
    for (size_t tile = 0; tile < tile_count; tile++)
        if (is_listed[tile] && board_tile(board, tile)->traits)
            others->faces[others->face_count++] = (uint16_t)tile;
    return true;
}

bool avoided_find(const struct tray *tray, const struct dictionary *avoid, unsigned wants,
                  struct solution *solution)
{
    const struct rules rules = tray_unwanted_rules(tray->rules);
    const struct query query = {&(struct lexicon){.base = avoid}, &tray->board, &rules, wants,
                                NO_CELL};
    return search_solve(&query, tray->board.workspace, solution);
}

bool avoided_check_words(const struct tray *tray, const struct dictionary *avoid,
                         struct error *error)
{
    struct buffer key = {0};
    const struct word *part = NULL;
    const struct workspace_position start = tray->board.workspace->position;
    struct die others = {0};
    if (tray->word_count && !list_other_tiles(tray, &others))
        return workspace_explain(tray->board.workspace, error);
    for (size_t i = 0; !part && i < tray->word_count && workspace_has_time(tray->board.workspace);
         i++) {
        const struct letters word = letters_of(tray, &others, tray->words[i].key);
        part = find_part(&word, avoid, &key);
        if (part)
            error_format(error, ERROR_UNMET, "every board that contains \"%.*s\" also has \"%.*s\"",
                         SHOWN(tray->words[i].spelling), SHOWN(word_spelling(part)));
    }
    buffer_free(&key);
    workspace_rewind(tray->board.workspace, start);
    return !part;
}

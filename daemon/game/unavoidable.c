#include "daemon/game/unavoidable.h"

#include "common/base/utf8.h"

struct letters {
    uint32_t at[WORD_LETTERS_MAX];
    size_t count;
    bool is_joined[WORD_LETTERS_MAX + 1]; /* one tile could spell this letter and the one before */
    bool is_bound[WORD_LETTERS_MAX];      /* its tile could be one that no path takes backwards */
};

static void note_tile(struct letters *word, const struct tile *tile)
{
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        for (size_t start = 0; start + face->length <= word->count; start++) {
            if (memcmp(word->at + start, face->letters, face->length * sizeof *word->at) != 0)
                continue;
            for (size_t i = start; i < start + face->length; i++) {
                word->is_joined[i] |= i > start;
                word->is_bound[i] |= face->length > 1 || face->only_first || face->only_last;
            }
        }
    }
}

static struct letters letters_of(const struct dealer *dealer, struct span key)
{
    struct letters word = {0};
    while (key.size && word.count < WORD_LETTERS_MAX)
        word.at[word.count++] = utf8_next(&key);
    for (size_t i = 0; i < dealer->stock.face_count; i++)
        note_tile(&word, board_tile(&dealer->board, dealer->stock.faces[i]));
    for (size_t cell = 0; cell < dealer->board.cell_count; cell++)
        if (dealer->fixed[cell] != TILE_UNSET &&
            !tile_is_blocked(board_tile(&dealer->board, dealer->fixed[cell])) &&
            board_tile(&dealer->board, dealer->fixed[cell])->traits)
            note_tile(&word, board_tile(&dealer->board, dealer->fixed[cell]));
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

bool unavoidable_check(const struct dealer *dealer, const struct dictionary *avoid,
                       struct error *error)
{
    struct buffer key = {0};
    const struct word *part = NULL;
    for (size_t i = 0;
         !part && i < dealer->word_count && workspace_has_time(dealer->board.workspace); i++) {
        const struct letters word = letters_of(dealer, dealer->words[i].key);
        part = find_part(&word, avoid, &key);
        if (part)
            error_format(error, ERROR_UNMET,
                         "avoid: every board that contains \"%.*s\" also has \"%.*s\"",
                         SHOWN(word_spelling(dealer->words[i].word)), SHOWN(word_spelling(part)));
    }
    buffer_free(&key);
    return !part;
}

#include "daemon/search/best/loose_board.h"

static bool is_folded(const struct board *board)
{
    return board->cell_count > LOOSE_CELLS_MAX;
}

/* Returns the letters in its longest face. */
static size_t add_faces(struct loose_board *loose, const struct dictionary *dictionary,
                        const struct tile *tile, uint64_t cell)
{
    size_t longest = 1;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        longest = size_max(longest, face->length);
        for (size_t i = 0; i < face->length; i++) {
            const struct letter *letter = dictionary_letter(dictionary, face->letters[i]);
            if (letter) {
                loose->letters[letter - dictionary->alphabet].cells |= cell;
                loose->letters[letter - dictionary->alphabet].count++;
            }
        }
    }
    return longest;
}

static void add_marks(struct loose_board *loose, const struct tile *tile, uint64_t cell,
                      size_t letters)
{
    loose->multiplier = score_multiply(loose->multiplier, tile->word_multiplier);
    if (tile->traits & TRAIT_OWN_VALUE)
        loose->own_values += scoring_tile(tile, 0);
    else
        loose->extra_letters += (tile->letter_multiplier - 1U) * letters;
    loose->word_marks |= tile->word_multiplier > 1 ? cell : 0;
    loose->letter_marks |= tile->letter_multiplier > 1 || tile->traits & TRAIT_OWN_VALUE ? cell : 0;
}

/* A tile of several letters also follows itself. */
static uint64_t neighbours_of(const struct query *query, uint32_t cell)
{
    if (is_folded(query->board))
        return 1;
    uint32_t neighbours[NEIGHBOURS_MAX];
    uint64_t set = board_tile_at(query->board, cell)->traits & TRAIT_LONG ? UINT64_C(1) << cell : 0;
    for (size_t i = board_neighbours(query->board, query->rules, cell, neighbours); i-- > 0;)
        set |= UINT64_C(1) << neighbours[i];
    return set;
}

static void list_neighbours(struct loose_board *loose, const struct query *query)
{
    uint64_t neighbours[LOOSE_CELLS_MAX];
    const uint32_t count = is_folded(query->board) ? 1 : query->board->cell_count;
    for (uint32_t cell = 0; cell < count; cell++)
        neighbours[cell] = neighbours_of(query, cell);
    neighbour_table_init(&loose->neighbours, neighbours, count);
}

/* Gives three bits of the stock to each letter that the board has few of, while there is room. The
 * highest bit stands for all the others, and is never used up. */
static void count_letters(struct loose_board *loose, size_t letter_count, bool can_run_out)
{
    enum { BITS = 3, COUNT_MAX = (1 << BITS) - 1 };
    size_t shift = 0;
    loose->stock = UINT64_C(1) << 63;
    for (struct loose_letter *letter = loose->letters; letter < loose->letters + letter_count;
         letter++) {
        letter->in_stock = UINT64_MAX;
        if (!can_run_out || letter->count == 0 || letter->count > COUNT_MAX || shift + BITS > 63)
            continue;
        letter->one = UINT64_C(1) << shift;
        letter->in_stock = letter->one * COUNT_MAX;
        loose->stock |= letter->one * letter->count;
        shift += BITS;
    }
}

void loose_board_init(struct loose_board *loose, const struct search *search)
{
    const struct board *board = search->query.board;
    const struct rules *rules = search->query.rules;
    const struct dictionary *dictionary = search->dictionary;
    for (size_t i = 0; i < dictionary->letter_count; i++)
        loose->letters[i] = (struct loose_letter){
            .value = scoring_letter(&search->scoring, dictionary->alphabet[i].code_point),
            .code_point = dictionary->alphabet[i].code_point};
    const uint32_t through = search->query.through;
    loose->rules = rules;
    loose->through = through == NO_CELL || is_folded(board) ? UINT64_MAX : UINT64_C(1) << through;
    loose->multiplier = 1;
    loose->open = loose->extra_letters = loose->own_values = 0;
    loose->word_marks = loose->letter_marks = 0;

    uint64_t wild = 0;
    size_t wild_count = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        const struct tile *tile = board_tile_at(board, cell);
        const uint64_t only = is_folded(board) ? 1 : UINT64_C(1) << cell;
        if (tile_is_blocked(tile))
            continue;
        loose->open |= only;
        wild |= tile->traits & TRAIT_WILD ? only : 0;
        wild_count += !!(tile->traits & TRAIT_WILD);
        add_marks(loose, tile, only, add_faces(loose, dictionary, tile, only));
    }

    const bool counts_wildcards =
        rules->reuse == REUSE_NEVER && rules->swaps + wild_count <= STAND_INS_MAX;
    loose->stand_ins = rules->swaps + (counts_wildcards ? wild_count : 0);
    loose->stand_in_cells = rules->swaps ? loose->open : wild;
    for (size_t i = 0; !counts_wildcards && i < dictionary->letter_count; i++)
        loose->letters[i].cells |= wild;
    count_letters(loose, dictionary->letter_count,
                  rules->reuse == REUSE_NEVER && (counts_wildcards || !wild));
    list_neighbours(loose, &search->query);
}

/* A letter can stand on a cell if the word's start can come to it, and its end can go on from it.
 * Neighbours are mutual, so the second is the first, done from the other end. */
bool loose_board_bound(const struct loose_board *loose, const struct loose_letter *const *letters,
                       size_t length, uint64_t most_value, uint64_t *bound)
{
    const size_t most = loose->stand_ins;
    uint64_t from_start[WORD_LETTERS_MAX][STAND_INS_MAX + 1];
    uint64_t from_end[2][STAND_INS_MAX + 1];
    loose_board_start(loose, from_start[0]);
    for (size_t i = 1; i < length; i++)
        loose_board_step(loose, from_start[i - 1], letters[i - 1], from_start[i]);

    uint64_t reached = 0;
    uint64_t value = 0;
    uint64_t top_letter = 0;
    loose_board_start(loose, from_end[length % 2]);
    for (size_t i = length; i-- > 0;) {
        const uint64_t *after = from_end[(i + 1) % 2];
        uint64_t shown = 0;
        uint64_t stood_in = 0;
        for (size_t used = 0; used <= most; used++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): each step fills 0 to `most` */
            shown |= from_start[i][used] & after[most - used] & letters[i]->cells;
            if (used < most)
                stood_in |= from_start[i][used] & after[most - 1 - used] & loose->stand_in_cells;
        }
        const uint64_t scoring = loose->rules->swaps ? shown | stood_in : shown;
        reached |= shown | stood_in;
        value += scoring ? letters[i]->value : 0;
        top_letter = size_max(top_letter, scoring & loose->letter_marks ? letters[i]->value : 0);
        loose_board_step(loose, after, letters[i], from_end[i % 2]);
    }
    value = size_min(value, most_value) + loose->extra_letters * top_letter +
            (reached & loose->letter_marks ? loose->own_values : 0);
    *bound = scoring_word(loose->rules, length, value,
                          reached & loose->word_marks ? loose->multiplier : 1);
    return reached & loose->through;
}

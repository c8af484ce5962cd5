/* A search gives each word once, and which path it shows may depend on the processor. An excuse
 * concerns a path, so this file walks the paths itself. Few of the walks get far. */
#include "daemon/tray/censor.h"

#include "common/base/utf8.h"
#include "daemon/search/search.h"

enum { STEPS_BETWEEN_CHECKS = 4096, SETS_OF_SIDES = 16 };

struct cell_user {
    uint32_t cell, word;
    struct cell_user *next;
};

struct own_cells {
    struct cell_user *users; /* one for each of the word's tiles */
    size_t count;
};

struct offsets {
    bool is_known;
    uint32_t count;
    uint32_t to[NEIGHBOURS_MAX]; /* they wrap around, as unsigned numbers do */
};

/* A walk goes back from its first cell to the word's start, turns, and goes on from its first cell
 * to the word's end. */
struct progress {
    uint32_t node;
    uint8_t cell_count;
    uint8_t first, end; /* in `letters` */
    bool has_turned;
};

static uint32_t symbol_bit(const struct dictionary *list, uint32_t code_point)
{
    const struct letter *letter = dictionary_letter(list, code_point);
    return letter ? UINT32_C(1) << letter->symbols[0] : 0;
}

static bool list_tile_symbols(struct censor *censor)
{
    const struct board *board = &censor->tray->board;
    const size_t count = TILE_BUILT_IN + board->tile_count;
    censor->tile_symbols = workspace_allocate_zeroed(board->workspace, count, sizeof(uint32_t));
    for (size_t number = 0; censor->tile_symbols && number < count; number++) {
        const struct tile *tile = board_tile(board, number);
        for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
            censor->tile_symbols[number] |=
                symbol_bit(censor->gaddag, face->letters[0]) |
                symbol_bit(censor->gaddag, face->letters[face->length - 1]);
    }
    return censor->tile_symbols;
}

static bool make_room_for_words(struct censor *censor)
{
    const struct tray *tray = censor->tray;
    struct workspace *workspace = tray->board.workspace;
    censor->words = workspace_allocate_zeroed(workspace, tray->word_count, sizeof *censor->words);
    censor->users =
        workspace_allocate_zeroed(workspace, tray->board.cell_count, sizeof(struct cell_user *));
    for (size_t i = 0; censor->words && i < tray->word_count; i++) {
        censor->words[i].users =
            workspace_allocate(workspace, tray->words[i].key.size, sizeof(struct cell_user));
        if (!censor->words[i].users)
            return false;
    }
    return censor->words && censor->users;
}

bool censor_init(struct censor *censor, const struct tray *tray, const struct clean_list *list)
{
    *censor = (struct censor){
        .tray = tray,
        .listed = {.base = list->words},
        .gaddag = list->gaddag,
        .turn = dictionary_letter(list->gaddag, CLEAN_TURN),
        .offsets =
            workspace_allocate_zeroed(tray->board.workspace, SETS_OF_SIDES, sizeof(struct offsets)),
    };
    const struct rules unwanted = tray_unwanted_rules(tray->rules);
    rules_init(&censor->rules);
    censor->rules.min_length = 1;
    censor->rules.adjacency = unwanted.adjacency;
    censor->rules.directions = unwanted.directions;
    censor->rules.wrap = unwanted.wrap;
    censor->rules.reuse = unwanted.reuse;
    return censor->offsets && list_tile_symbols(censor) &&
           (tray->word_count == 0 || make_room_for_words(censor));
}

void censor_place_word(struct censor *censor, size_t word, struct placement placement)
{
    struct own_cells *own = &censor->words[word];
    for (const struct cell_user *user = own->users; user < own->users + own->count; user++) {
        struct cell_user **link = &censor->users[user->cell];
        while (*link != user)
            link = &(*link)->next;
        *link = user->next;
    }
    own->count = placement.length;
    for (size_t i = 0; i < own->count; i++) {
        const uint32_t cell = placement.cells[i];
        own->users[i] = (struct cell_user){cell, (uint32_t)word, censor->users[cell]};
        censor->users[cell] = &own->users[i];
    }
}

void censor_place_words(struct censor *censor)
{
    for (size_t i = 0; i < censor->tray->word_count; i++)
        censor_place_word(censor, i, censor->tray->placements[i]);
}

/* A bit for each place in a word that has this letter. */
static unsigned __int128 places_of(struct span key, uint32_t letter)
{
    static_assert(WORD_LETTERS_MAX <= 128, "a word's places fit in one number");
    unsigned __int128 places = 0;
    for (size_t place = 0; key.size; place++)
        if (utf8_next(&key) == letter)
            places |= (unsigned __int128)1 << place;
    return places;
}

/* Whether a given word would spell the walk's letters even if it lay in a straight line: forwards,
 * backwards or, where tiles may be used again, to and fro. */
static bool is_part_of(const struct censor *censor, struct progress progress, size_t word)
{
    const struct span key = censor->tray->words[word].key;
    const enum reuse reuse = censor->rules.reuse;
    unsigned __int128 forwards = places_of(key, censor->letters[progress.first]);
    unsigned __int128 backwards = forwards;
    for (size_t i = progress.first + 1U; (forwards || backwards) && i < progress.end; i++) {
        const unsigned __int128 places = places_of(key, censor->letters[i]);
        const unsigned __int128 staying = reuse == REUSE_REPEAT ? forwards : 0;
        forwards = (forwards << 1 | staying) & places;
        backwards = backwards >> 1 & places;
        if (reuse != REUSE_NEVER)
            forwards = backwards = forwards | backwards;
    }
    return forwards || backwards;
}

static bool lies_on_word(const struct censor *censor, size_t word)
{
    for (size_t i = 0; i < censor->cell_count; i++) {
        const struct cell_user *user = censor->users[censor->cells[i]];
        while (user && user->word != word)
            user = user->next;
        if (!user)
            return false;
    }
    return true;
}

static bool lies_on_fixed_tiles(const struct censor *censor)
{
    for (size_t i = 0; i < censor->cell_count; i++)
        if (censor->tray->fixed[censor->cells[i]] == TILE_UNSET)
            return false;
    return true;
}

static bool is_excused(const struct censor *censor, struct progress progress)
{
    for (size_t word = 0; censor->excuses_anywhere && word < censor->tray->word_count; word++)
        if (is_part_of(censor, progress, word))
            return true;
    for (const struct cell_user *user = censor->users ? censor->users[censor->cells[0]] : NULL;
         user; user = user->next)
        if (lies_on_word(censor, user->word) && is_part_of(censor, progress, user->word))
            return true;
    return lies_on_fixed_tiles(censor);
}

/* Cells that are on the same sides of the board have their neighbours at the same offsets. */
static const struct offsets *offsets_of(struct censor *censor, uint32_t cell)
{
    const struct board *board = &censor->tray->board;
    const uint32_t column = cell % board->columns;
    struct offsets *offsets =
        &censor
             ->offsets[(cell < board->columns) + 2 * (cell + board->columns >= board->cell_count) +
                       4 * (column == 0) + 8 * (column + 1 == board->columns)];
    if (UNLIKELY(!offsets->is_known)) {
        offsets->is_known = true;
        offsets->count = (uint32_t)board_neighbours(board, &censor->rules, cell, offsets->to);
        for (size_t i = 0; i < offsets->count; i++)
            offsets->to[i] -= cell;
    }
    return offsets;
}

/* Returns false if no entry goes on with this letter, which may be NULL. */
static inline bool descend(const struct dictionary *list, const struct letter *letter,
                           uint32_t *node)
{
    for (size_t i = 0; letter && i < 2 && letter->symbols[i] != SYMBOL_NONE; i++) {
        if (!(list->nodes[*node].mask >> letter->symbols[i] & 1))
            return false;
        *node = node_child(list->nodes[*node], letter->symbols[i]);
    }
    return letter;
}

static inline bool take_face(struct censor *censor, const struct face *face,
                             struct progress *progress)
{
    for (size_t i = 0; i < face->length; i++) {
        const uint32_t letter = face->letters[progress->has_turned ? i : face->length - 1 - i];
        if (!descend(censor->gaddag, dictionary_letter(censor->gaddag, letter), &progress->node))
            return false;
        censor->letters[progress->has_turned ? progress->end++ : --progress->first] = letter;
    }
    return true;
}

static bool is_available(const struct censor *censor, struct progress progress, uint32_t cell)
{
    bool is_used = false;
    for (size_t i = 0; i < progress.cell_count; i++)
        is_used |= censor->cells[i] == cell;
    return !is_used || censor->rules.reuse != REUSE_NEVER;
}

/* This and the next four return whether they came to an offence. */
static bool walk_into(struct censor *censor, uint32_t cell, struct progress before, bool is_last);

/* Under the rule `directions`, only one cell can come next. */
static bool walk_along(struct censor *censor, uint32_t cell, struct progress progress, bool is_last)
{
    const struct ray ray = censor->ray;
    const uint32_t next = ray_next(&censor->tray->board, censor->rules.wrap,
                                   progress.has_turned ? ray : ray_reversed(ray), cell);
    return next != NO_CELL && is_available(censor, progress, next) &&
           walk_into(censor, next, progress, is_last);
}

/* `is_last` says that the walk's first tile must end the word. */
static bool walk_around(struct censor *censor, uint32_t cell, struct progress progress,
                        bool is_last)
{
    const struct board *board = &censor->tray->board;
    const uint32_t children = censor->gaddag->nodes[progress.node].mask & NODE_CHILDREN;
    if ((++censor->steps % STEPS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace)) ||
        board->workspace->halt)
        return false;
    if (censor->rules.directions)
        return walk_along(censor, cell, progress, is_last);
    const struct offsets *offsets = offsets_of(censor, cell);
    uint32_t next[NEIGHBOURS_MAX] = {0};
    size_t count = 0;
    for (size_t i = 0; i < offsets->count; i++) {
        next[count] = cell + offsets->to[i];
        count += (children & censor->tile_symbols[board->cells[next[count]]]) != 0;
    }
    for (size_t i = 0; i < count; i++)
        if (is_available(censor, progress, next[i]) &&
            walk_into(censor, next[i], progress, is_last))
            return true;
    return false;
}

static bool walk_forwards(struct censor *censor, uint32_t cell, struct progress progress,
                          bool is_last)
{
    if (censor->gaddag->nodes[progress.node].mask & NODE_IS_WORD) {
        censor->cell_count = progress.cell_count;
        if (!is_excused(censor, progress))
            return true;
    }
    return !is_last && walk_around(censor, cell, progress, false);
}

static bool walk_backwards(struct censor *censor, uint32_t cell, struct progress progress,
                           const struct face *face, bool is_last)
{
    struct progress turned = progress;
    turned.has_turned = true;
    return (descend(censor->gaddag, censor->turn, &turned.node) &&
            walk_forwards(censor, censor->cells[0], turned, is_last)) ||
           (censor->may_go_back && !face->only_first &&
            walk_around(censor, cell, progress, is_last));
}

static bool walk_into(struct censor *censor, uint32_t cell, struct progress before, bool is_last)
{
    const struct tile *tile = board_tile_at(&censor->tray->board, cell);
    const bool may_end = before.has_turned || before.cell_count == 0;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
        struct progress progress = before;
        if (!face_may_stand(face, !before.has_turned, may_end) ||
            !take_face(censor, face, &progress))
            continue;
        censor->cells[progress.cell_count++] = cell;
        if (progress.has_turned
                ? walk_forwards(censor, cell, progress, face->only_last)
                : walk_backwards(censor, cell, progress, face, is_last || face->only_last))
            return true;
    }
    return false;
}

static bool find(struct censor *censor, uint32_t cell, bool may_go_back)
{
    const struct progress start = {.first = WORD_LETTERS_MAX, .end = WORD_LETTERS_MAX};
    censor->may_go_back = may_go_back;
    const size_t ray_count = censor->rules.directions ? NUMBER_OF_DIRECTIONS : 1;
    for (size_t direction = 0; direction < ray_count; direction++) {
        censor->ray = ray_of_direction[direction];
        if (walk_into(censor, cell, start, false))
            return true;
    }
    return false;
}

bool censor_find_through(struct censor *censor, uint32_t cell)
{
    return find(censor, cell, true);
}

/* A search tells far sooner than the walks which cells are worth a walk. It is shown no wildcards,
 * with which it would find nearly every word. */
static bool search_listed(const struct censor *censor, struct solution *solution)
{
    const struct board *board = &censor->tray->board;
    struct board shown = *board;
    if (board_traits(board) & TRAIT_WILD) {
        shown.cells = workspace_allocate(board->workspace, board->cell_count, sizeof *shown.cells);
        if (!shown.cells)
            return false;
        for (size_t cell = 0; cell < board->cell_count; cell++)
            shown.cells[cell] =
                board_tile_at(board, cell)->traits & TRAIT_WILD ? TILE_BLOCKED : board->cells[cell];
    }
    const struct query query = {&censor->listed, &shown, &censor->rules, WANT_STARTS, NO_CELL};
    return search_solve(&query, board->workspace, solution);
}

size_t censor_scan(struct censor *censor, void (*note)(const struct censor *censor, void *context),
                   void *context)
{
    const struct board *board = &censor->tray->board;
    const struct workspace_position start = board->workspace->position;
    struct solution solution;
    size_t count = 0;
    const bool has_words = search_listed(censor, &solution) && solution.count;
    for (uint32_t cell = 0; has_words && cell < board->cell_count; cell++) {
        if (!solution.tile_starts[cell] || !find(censor, cell, false))
            continue;
        count++;
        if (note)
            note(censor, context);
    }
    censor->steps += 2 * (uint64_t)board->cell_count;
    workspace_rewind(board->workspace, start);
    return count;
}

uint32_t censor_pick_cell(const struct censor *censor, const uint16_t *locked,
                          struct random *random)
{
    return tray_pick_cell(censor->cells, censor->cell_count, locked, random);
}

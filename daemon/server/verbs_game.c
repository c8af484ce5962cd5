/* The verbs that run a game: referee, deal, and search for the best board. */
#include "daemon/server/verbs.h"

#include "daemon/dictionary/compile.h"
#include "daemon/game/optimize.h"
#include "daemon/game/referee.h"
#include "daemon/game/roll.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/server/reply.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>

enum { PLAYERS_MAX = 1000, ROLL_COUNT_MAX = 1000000, TOP_MAX = 1000, OPTIMIZE_CELLS_MAX = 65536 };

struct player {
    struct span name;
    uint64_t score, words;
};

struct round {
    struct player *players;
    size_t player_count;
    struct claim *claims;
    size_t claim_count;
};

static bool read_players(struct request *request, struct round *round)
{
    struct workspace *workspace = request->context->workspace;
    struct span rest = request_rest(request);
    size_t count = request->argument_count - 1;
    if (count > PLAYERS_MAX)
        return FAIL(request->error, ERROR_TOO_LARGE, "more than the limit of %d players",
                    PLAYERS_MAX);
    *round = (struct round){
        .players = workspace_allocate(workspace, count, sizeof *round->players),
        .claims =
            workspace_allocate(workspace, span_count(rest, ',') + count, sizeof *round->claims),
    };
    if (!round->players || !round->claims)
        return request_halted(request);
    for (struct span words; wire_next_argument(&rest, &words); round->player_count++) {
        struct span name = span_cut(&words, ':');
        if (!words.data || !wire_is_name(name))
            return FAIL(request->error, ERROR_BAD_REQUEST,
                        "a player is NAME:WORD,WORD..., not \"%.*s\"; " WIRE_NAME_RULE,
                        SHOWN(name));
        for (size_t i = 0; i < round->player_count; i++)
            if (span_equal(round->players[i].name, name))
                return FAIL(request->error, ERROR_BAD_REQUEST, "two players are called %.*s",
                            SHOWN(name));
        round->players[round->player_count] = (struct player){.name = name};
        for (struct span word; wire_next_item(&words, &word);)
            round->claims[round->claim_count++] =
                (struct claim){.text = word, .player = round->player_count};
    }
    return true;
}

static void add_verdict(struct request *request, const struct board *board,
                        const struct claim *claim, struct player *player)
{
    struct buffer *out = request->out;
    struct word_forms *forms = &request->context->forms;
    bool is_word = letters_normalize(board->folding, claim->text, forms) == FLAW_NONE;
    uint64_t score = claim->ruling == RULING_OK ? claim->hit->path.score : 0;
    player->score += score;
    player->words += claim->ruling == RULING_OK;
    buffer_add_text(out, "verdict ");
    buffer_add_span(out, is_word ? buffer_span(&forms->spelling) : claim->text);
    wire_add_field(out, "player", player->name);
    wire_add_field(out, "verdict", span_of(ruling_token(claim->ruling)));
    wire_add_number(out, "score", score);
    if (claim->hit)
        reply_add_path(out, board, &claim->hit->path);
    buffer_add_byte(out, '\n');
}

/* Returns the best score. */
static uint64_t add_players(struct buffer *out, const struct round *round)
{
    uint64_t best = 0;
    for (const struct player *player = round->players;
         player < round->players + round->player_count; player++) {
        buffer_printf(out, "player %.*s score=%" PRIu64 " words=%" PRIu64 "\n", WHOLE(player->name),
                      player->score, player->words);
        best = player->score > best ? player->score : best;
    }
    return best;
}

bool handle_check(struct request *request)
{
    struct board board;
    struct round round;
    struct solution solution;
    struct query query = {request->lexicon, &board, request->rules, WANT_PATHS, NO_CELL};
    bool cancels_shared = true;
    bool *is_claimed = NULL;
    uint64_t missed = 10;
    if (!request_boolean(request, "cancel_shared", &cancels_shared) ||
        !request_number(request, "missed", 0, UINT64_MAX, &missed) ||
        !reply_take_board(request, &board) || !read_players(request, &round))
        return false;
    if (!search_solve(&query, board.workspace, &solution) ||
        !solution_sort(&solution, ORDER_SCORE, board.workspace) ||
        !referee_judge(&query, &solution, round.claims, round.claim_count, cancels_shared,
                       &is_claimed))
        return request_halted(request);

    for (size_t i = 0; i < round.claim_count; i++)
        add_verdict(request, &board, &round.claims[i], &round.players[round.claims[i].player]);
    uint64_t best = add_players(request->out, &round);
    for (size_t i = 0; i < solution.count && missed; i++) {
        if (!is_claimed[i]) {
            reply_add_hits(request->out, "missed", &board, &solution.hits[i], 1);
            missed--;
        }
    }
    reply_add_totals(request->out, &solution);
    const char *lead = " winner=";
    for (size_t i = 0; i < round.player_count; i++) {
        if (round.players[i].score == best) {
            buffer_printf(request->out, "%s%.*s", lead, WHOLE(round.players[i].name));
            lead = ",";
        }
    }
    return request_end(request);
}

struct deal {
    struct tray tray;
    struct span seed;
    char own_seed[17];
};

static bool start_deal(struct request *request, struct deal *deal, size_t cell_limit)
{
    struct span size = request_value(request, "size");
    struct tray_order order = {
        .lexicon = request->lexicon,
        .rules = request->rules,
        .needs_dice = request_value(request, "dice").data,
        .fixed = request_value(request, "fixed"),
        .contains = request_value(request, "contains"),
        .cell_limit = size_min(cell_limit, request->limits->board_cells),
    };
    if (size.data && !span_to_shape(size, &order.rows, &order.columns))
        return FAIL(request->error, ERROR_BAD_VALUE, "size takes ROWSxCOLUMNS, not \"%.*s\"",
                    SHOWN(size));
    deal->seed = request_value(request, "seed");
    if (!deal->seed.data) {
        uint64_t bits = 0;
        if (getrandom(&bits, sizeof bits, 0) != sizeof bits)
            return FAIL(request->error, ERROR_BUSY, "the system has no random seed yet; give one");
        snprintf(deal->own_seed, sizeof deal->own_seed, "%016" PRIx64, bits);
        deal->seed = span_of(deal->own_seed);
    }
    return tray_init(&deal->tray, &order, request->context->workspace, request->error);
}

static void add_dealt_board(struct buffer *out, const struct board *board, uint64_t score,
                            uint64_t words)
{
    reply_add_board(out, board);
    wire_add_number(out, "score", score);
    wire_add_number(out, "words", words);
}

static void add_deal(struct buffer *out, const struct deal *deal, uint64_t boards)
{
    buffer_printf(out, "ok boards=%" PRIu64 " seed=%.*s dice=%s", boards, WHOLE(deal->seed),
                  deal->tray.die_count ? "true" : "false");
}

static bool read_constraints(struct request *request, struct constraints *constraints)
{
    return request_number(request, "min_words", 0, UINT64_MAX, &constraints->min_words) &&
           request_number(request, "max_words", 0, UINT64_MAX, &constraints->max_words) &&
           request_number(request, "min_score", 0, UINT64_MAX, &constraints->min_score) &&
           request_number(request, "max_score", 0, UINT64_MAX, &constraints->max_score) &&
           request_number(request, "tries", 1, UINT64_MAX, &constraints->tries) &&
           request_boolean(request, "no_dead_tiles", &constraints->no_dead_tiles);
}

/* Leaves `avoid` NULL if there is nothing to avoid. */
static bool compile_avoided(struct request *request, struct dictionary **avoid)
{
    struct span words = request_value(request, "avoid");
    struct collection collection = {.options.folding = request->lexicon->base->folding};
    for (struct span word; wire_next_item(&words, &word);)
        collection_add(&collection, word, false);
    bool ok = !collection.kept || (*avoid = compile_dictionary(&collection, request->error));
    collection_free(&collection);
    return ok;
}

static bool roll_boards(struct request *request, struct deal *deal,
                        const struct constraints *constraints, uint64_t first, uint64_t count)
{
    for (uint64_t number = first; number < first + count; number++) {
        struct solution solution;
        size_t start = request->out->size;
        if (!roll_board(&deal->tray, constraints, random_start(deal->seed, number), &solution,
                        request->error))
            return false;
        add_dealt_board(request->out, &deal->tray.board, solution.score, solution.count);
        buffer_add_byte(request->out, '\n');
        if (!workspace_charge(request->context->workspace, request->out->size - start))
            return request_halted(request);
    }
    add_deal(request->out, deal, count);
    return request_end(request);
}

bool handle_roll(struct request *request)
{
    struct deal deal;
    struct dictionary *avoid = NULL;
    uint64_t first = 0;
    uint64_t count = 1;
    if (!request_number(request, "first", 0, INT64_MAX, &first) ||
        !request_number(request, "count", 1, ROLL_COUNT_MAX, &count) ||
        !start_deal(request, &deal, SIZE_MAX))
        return false;
    struct constraints constraints = {
        .max_words = UINT64_MAX, .max_score = UINT64_MAX, .tries = roll_default_tries(&deal.tray)};
    if (!read_constraints(request, &constraints) || !compile_avoided(request, &avoid))
        return false;
    constraints.avoid = avoid;
    bool ok = roll_boards(request, &deal, &constraints, first, count);
    dictionary_free(avoid);
    return ok;
}

static bool read_stretch(struct request *request, struct deal *deal, struct stretch *stretch)
{
    size_t goal = GOAL_SCORE;
    uint64_t top = 10;
    *stretch = (struct stretch){.seed = deal->seed,
                                .count = 10000,
                                .run_length = optimize_default_run(&deal->tray),
                                .target = UINT64_MAX};
    if (!request_number(request, "first", 0, INT64_MAX, &stretch->first) ||
        !request_number(request, "boards", 1, INT64_MAX, &stretch->count) ||
        !request_number(request, "run", 1, INT64_MAX, &stretch->run_length) ||
        !request_number(request, "target", 0, UINT64_MAX, &stretch->target) ||
        !request_number(request, "top", 1, TOP_MAX, &top) ||
        !request_choice(request, "goal", "score,words", &goal))
        return false;
    stretch->goal = (enum goal)goal;
    stretch->top = top;
    return stretch->first % stretch->run_length == 0 ||
           tray_load(&deal->tray, request_value(request, "state")) ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "first is inside a run, so state must be that of the reply that ended there");
}

bool handle_optimize(struct request *request)
{
    struct deal deal;
    struct stretch stretch;
    struct findings findings;
    if (!start_deal(request, &deal, OPTIMIZE_CELLS_MAX) ||
        !read_stretch(request, &deal, &stretch) ||
        !optimize_run(&deal.tray, &stretch, &findings, request->error))
        return false;
    struct board board = deal.tray.board;
    for (const struct champion *best = findings.best; best < findings.best + findings.count;
         best++) {
        board.cells = best->cells;
        add_dealt_board(request->out, &board, best->score, best->words);
        buffer_printf(request->out, " class=%016" PRIx64 "\n", best->class);
    }
    add_deal(request->out, &deal, findings.steps);
    wire_add_number(request->out, "run", stretch.run_length);
    wire_add_field(request->out, "state", span_of(""));
    tray_save(&deal.tray, request->out);
    return request_end(request);
}

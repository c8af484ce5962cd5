/* check: referees the players' words. */
#include "common/base/utf8.h"
#include "daemon/referee/referee.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

enum { PLAYERS_MAX = 1000 };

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

/* Letters of any alphabet with their marks, digits, and a few signs. */
static bool is_player_name(struct span name)
{
    size_t length = 0;
    for (; name.size; length++) {
        const uint32_t letter = utf8_next(&name);
        if (letter < 0x80 ? !wire_is_name((struct span){&(char){(char)letter}, 1})
                          : !letter_is_letter(letter) && !letter_is_mark(letter))
            return false;
    }
    return length >= 1 && length <= WIRE_NAME_MAX;
}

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
        if (!words.data || !is_player_name(name))
            return FAIL(request->error, ERROR_BAD_REQUEST,
                        "a player is NAME:WORD,WORD..., not \"%.*s\"; a name is 1 to 64 letters, "
                        "digits and . _ -",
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
    player->score += claim->score;
    player->words += claim->verdict == VERDICT_OK;
    reply_add_line(out, "verdict", is_word ? buffer_span(&forms->spelling) : claim->text);
    wire_add_field(out, FIELD_PLAYER, player->name);
    wire_add_field(out, FIELD_VERDICT, span_of(verdict_token(claim->verdict)));
    wire_add_number(out, FIELD_SCORE, claim->score);
    if (claim->hit) {
        reply_add_path(out, board, &claim->hit->path);
        reply_add_tier(out, request->lexicon, claim->hit->word);
        reply_add_others_than(out, claim->hit->word, buffer_span(&forms->spelling));
    }
    buffer_add_byte(out, '\n');
}

/* Returns the best score. */
static uint64_t add_players(struct buffer *out, const struct round *round)
{
    uint64_t best = 0;
    for (const struct player *player = round->players;
         player < round->players + round->player_count; player++) {
        reply_add_line(out, "player", player->name);
        wire_add_number(out, FIELD_SCORE, player->score);
        wire_add_number(out, FIELD_WORDS, player->words);
        buffer_add_byte(out, '\n');
        best = player->score > best ? player->score : best;
    }
    return best;
}

/* Appends the "missed" lines, those of common words first, and the totals. No bonus word shows. */
static void add_board_words(struct request *request, const struct query *query,
                            const struct solution *solution, const bool *is_claimed)
{
    const struct lexicon *lexicon = query->lexicon;
    uint64_t missed = request_number(request, KEY_MISSED);
    struct solution totals = {0};
    for (int is_rare = 0; is_rare <= (lexicon_tier_count(lexicon) > 0); is_rare++) {
        for (size_t i = 0; i < solution->count; i++) {
            const struct hit *hit = &solution->hits[i];
            if (lexicon_is_bonus(lexicon, hit->word) ||
                is_rare != (lexicon_tier_count(lexicon) && lexicon_tier(lexicon, hit->word) > 1))
                continue;
            solution_count_word(&totals, hit->word, hit->path.score);
            if (missed && !is_claimed[i]) {
                reply_add_words(request->out, "missed", query, hit, 1);
                missed--;
            }
        }
    }
    reply_add_totals(request->out, &totals);
}

static bool answer_check(struct request *request)
{
    struct board board;
    struct round round;
    struct solution solution;
    struct query query;
    bool *is_claimed = NULL;
    if (!reply_take_query(request, &board, WANT_PATHS, &query) || !read_players(request, &round))
        return false;
    const struct lexicon whole = lexicon_with_bonus(query.lexicon);
    struct query with_bonus = query;
    with_bonus.lexicon = &whole;
    if (!search_solve(&with_bonus, board.workspace, &solution) ||
        !solution_sort(&solution, ORDER_SCORE, board.workspace) ||
        !referee_judge(&query, &solution, round.claims, round.claim_count,
                       (enum shared_words)request->rules->shared_words, &is_claimed))
        return request_halted(request);

    for (size_t i = 0; i < round.claim_count; i++)
        add_verdict(request, &board, &round.claims[i], &round.players[round.claims[i].player]);
    uint64_t best = add_players(request->out, &round);
    if (best > SCORE_MAX)
        return request_halt(request, HALT_SCORE);
    add_board_words(request, &query, &solution, is_claimed);
    wire_add_field(request->out, FIELD_WINNER, span_of(""));
    const char *lead = "";
    for (size_t i = 0; i < round.player_count; i++) {
        if (round.players[i].score == best) {
            buffer_printf(request->out, "%s%.*s", lead, WHOLE(round.players[i].name));
            lead = ",";
        }
    }
    return request_end(request);
}

const struct handler check_handler = {answer_check, .rules = LINE_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};

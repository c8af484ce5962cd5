#include "client/play/round.h"

#include "common/base/utf8.h"
#include "common/text/notation.h"

#include <inttypes.h>

static bool is_common(const struct round *round, const struct listed_word *word)
{
    /* With --max-tier the daemon itself hides the rare words, or calls them a bonus. */
    if (client_option(round->connection->client, KEY_MAX_TIER))
        return !span_is(wire_field(word->line.fields, FIELD_VERDICT), "bonus");
    return word->tier <= 1;
}

static void start_check(const struct round *round, struct buffer *request)
{
    buffer_printf(request, "check %.*s echo=true 0:%.*s", WHOLE(round->board),
                  WHOLE(round->entries));
}

static void keep_lines(struct buffer *storage, const struct reply *reply)
{
    storage->size = 0;
    buffer_add_span(storage, reply->lines);
}

static void replace_list(struct round *round, enum list id, struct word_list list)
{
    word_list_free(&round->lists[id]);
    round->lists[id] = list;
}

/* The words that the player lacks, of any tier, and that may be shown. */
static struct word_list read_missed(const struct round *round)
{
    struct word_list list = word_list_read(buffer_span(&round->solo), "missed");
    const size_t count = list.count;
    list.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!word_is_offensive(&list.words[i].line))
            list.words[list.count++] = list.words[i];
    return list;
}

static void count_word(struct tally *tally, const struct listed_word *word)
{
    tally->words++;
    tally->score += word->score;
}

/* Makes the lists and the tallies from the lines of the player alone. */
static void read_solo(struct round *round)
{
    const struct word_list yours = word_list_read(buffer_span(&round->solo), "verdict");
    replace_list(round, LIST_YOURS, yours);
    round->solo_score = round_score(round, LIST_YOURS);
    round->found_common = (struct tally){0};
    for (const struct listed_word *word = yours.words; word < yours.words + yours.count; word++)
        if (is_common(round, word) && !word_is_offensive(&word->line))
            count_word(&round->found_common, word);

    struct word_list missed = read_missed(round);
    const size_t count = missed.count;
    missed.count = 0;
    round->common = round->found_common;
    for (size_t i = 0; i < count; i++) {
        if (is_common(round, &missed.words[i])) {
            count_word(&round->common, &missed.words[i]);
            missed.words[missed.count++] = missed.words[i];
        }
    }
    word_list_sort_by_score(&missed);
    replace_list(round, LIST_MISSED, missed);
}

static bool check_solo(struct round *round, struct reply *reply)
{
    struct buffer request = {0};
    start_check(round, &request);
    wire_add_key_number(&request, KEY_MISSED, UINT32_MAX);
    wire_add_key(&request, KEY_SHARED_WORDS, span_of("keep"));
    return connection_call(round->connection, &request, reply);
}

/* As at a table, nobody knows which words are shared until the round is over. */
static bool check_match(struct round *round, struct reply *reply)
{
    const bool has_opponent = round_has_opponent(round);
    struct buffer request = {0};
    start_check(round, &request);
    buffer_add_text(&request, has_opponent ? " 1:" : "");
    for (size_t i = 0; i < round->opponent_found; i++)
        buffer_printf(&request, "%s,", round->opponent.finds[i].word);
    if (!round->is_over)
        wire_add_key(&request, KEY_SHARED_WORDS, span_of("keep"));
    if (!connection_call(round->connection, &request, reply))
        return false;
    keep_lines(&round->match, reply);
    struct span lines = buffer_span(&round->match);
    const struct span yours = reply_take_nested(&lines, "verdict", FIELD_PLAYER, span_of("0"));
    const struct span computers = reply_take_nested(&lines, "verdict", FIELD_PLAYER, span_of("1"));
    replace_list(round, LIST_COMPUTERS, word_list_read(computers, "verdict"));
    if (round->is_over && has_opponent)
        replace_list(round, LIST_YOURS, word_list_read(yours, "verdict"));
    return true;
}

bool round_start(struct round *round, struct connection *connection,
                 const struct round_settings *settings, struct span board)
{
    struct reply reply;
    *round = (struct round){.connection = connection, .settings = settings};
    buffer_add_span(&round->board, board);
    if (!check_solo(round, &reply))
        return false;
    keep_lines(&round->solo, &reply);
    read_solo(round);
    /* With no clock, the opponent plays a round of the usual length. */
    const uint64_t usual = option_row(OPTION_ROUND_SECONDS)->initial * SECOND;
    struct word_list words = read_missed(round);
    round->opponent = opponent_plan(settings->strength, &words, board,
                                    settings->duration ? settings->duration : usual);
    word_list_free(&words);
    return true;
}

void round_free(struct round *round)
{
    buffer_free(&round->board);
    buffer_free(&round->entries);
    buffer_free(&round->solo);
    buffer_free(&round->match);
    opponent_free(&round->opponent);
    for (enum list id = 0; id < LIST_COUNT; id++)
        word_list_free(&round->lists[id]);
}

bool round_enter(struct round *round, struct span word, struct buffer *verdict)
{
    const size_t size_before = round->entries.size;
    struct reply reply;
    struct reply_line last = {0};
    wire_add_word(&round->entries, word);
    buffer_add_byte(&round->entries, ',');
    if (!check_solo(round, &reply))
        return false;
    struct span lines = reply.lines;
    for (struct reply_line line; reply_next_tagged(&lines, "verdict", &line);)
        last = line;
    verdict->size = 0;
    buffer_add_span(verdict, last.fields);
    const struct span token = wire_field(last.fields, FIELD_VERDICT);
    if (span_is(token, "ok") || span_is(token, "bonus")) {
        keep_lines(&round->solo, &reply);
        read_solo(round);
    } else {
        round->entries.size = size_before;
    }
    return true;
}

static void add_candidate(struct buffer *request, struct span start, struct span end)
{
    buffer_add_byte(request, ' ');
    wire_add_word(request, start);
    buffer_add_span(request, end);
}

/* The typing may have stopped inside a tile such as Qu. So this appends it with each ending of such
 * a tile, and returns how many words that makes. */
static size_t add_completions(struct buffer *request, struct span typed, struct span board)
{
    size_t count = 0;
    for (struct span rest = board; rest.size;) {
        struct span faces = notation_next_tile(&rest);
        if (!span_starts(faces, "("))
            continue;
        faces = (struct span){faces.data + 1, faces.size - 2};
        for (faces = span_cut(&faces, ':'); faces.size;) {
            struct span face = span_cut(&faces, '|');
            face = span_after(face, span_starts(face, "-"));
            face = span_cut(&face, '-');
            for (size_t at = 1; at < face.size; at++) {
                if (!utf8_continues(face.data[at])) {
                    add_candidate(request, typed, span_after(face, at));
                    count++;
                }
            }
        }
    }
    return count;
}

bool round_follow(struct round *round, struct span typed, struct buffer *path, bool *is_on_board)
{
    struct buffer request = {0};
    struct reply reply;
    struct reply_line line;
    path->size = 0;
    *is_on_board = true;
    if (!typed.size)
        return true;
    reply_find(buffer_span(&round->solo), "board", &line);
    buffer_printf(&request, "find %.*s best=true", WHOLE(round->board));
    add_candidate(&request, typed, span_of(""));
    const size_t completions = add_completions(&request, typed, line.name);
    for (size_t size = typed.size - 1; size > 0; size--)
        if (!utf8_continues(typed.data[size]))
            add_candidate(&request, (struct span){typed.data, size}, span_of(""));
    if (!connection_call(round->connection, &request, &reply))
        return false;
    size_t missing = 0;
    while (reply_next_line(&reply.lines, &line)) {
        if (span_is(line.tag, "found")) {
            buffer_add_span(path, line.fields);
            break;
        }
        missing++;
    }
    *is_on_board = missing <= completions;
    return true;
}

bool round_advance(struct round *round, uint64_t time)
{
    const size_t found_before = round->opponent_found;
    round->elapsed += time;
    round->opponent_found = opponent_count_at(&round->opponent, round->elapsed);
    return round->opponent_found == found_before || check_match(round, &(struct reply){0});
}

bool round_finish(struct round *round, struct reply *reply)
{
    round->is_over = true;
    round->opponent_found = round->opponent.count;
    return check_match(round, reply);
}

uint64_t round_score(const struct round *round, enum list player)
{
    uint64_t score = 0;
    for (size_t i = 0; i < round->lists[player].count; i++)
        score += round->lists[player].words[i].score;
    return score;
}

void round_add_result(const struct round *round, struct buffer *out)
{
    const struct tally *all = &round->common;
    const struct tally *found = &round->found_common;
    const uint64_t others = round->lists[LIST_YOURS].count - found->words;
    const bool is_final = round->solo_score == round_score(round, LIST_YOURS);
    buffer_printf(out, "%s %" PRIu64 " of %" PRIu64 " point%s: %" PRIu64 " of %" PRIu64,
                  is_final ? "You scored" : "You found", found->score, all->score,
                  plural(all->score), found->words, all->words);
    buffer_printf(out, " %sword%s", round->connection->has_tiers ? "common " : "",
                  plural(all->words));
    if (others)
        buffer_printf(out, ", +%" PRIu64 " for %" PRIu64 " other%s",
                      round->solo_score - found->score, others, plural(others));
    if (round->hints)
        buffer_printf(out, ", %zu hint%s", round->hints, plural(round->hints));
    buffer_add_byte(out, '.');
}

void round_add_winner(const struct round *round, struct buffer *out)
{
    const uint64_t yours = round_score(round, LIST_YOURS);
    const uint64_t computers = round_score(round, LIST_COMPUTERS);
    if (!round_has_opponent(round))
        return;
    const char *outcome = yours > computers ? "You win" : "The computer wins";
    buffer_printf(out, "%s: you %" PRIu64 ", computer %" PRIu64 ".",
                  yours == computers ? "It is a tie" : outcome, yours, computers);
    if (yours < round->solo_score)
        buffer_add_text(out, " Shared words do not score.");
    if (yours > round->solo_score)
        buffer_add_text(out, " Words not shared score twice.");
}

#include "client/play/game.h"

#include "client/output/picture.h"
#include "client/play/screen.h"
#include "common/base/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <wctype.h>

enum { TICK_MILLISECONDS = 100, ESCAPE = 27, DELETE = 127 };
#define CONTROL(letter) ((letter)&0x1f)

/* A longer gap between ticks means that the program was stopped, which costs the player no time. */
#define TICK_MAX (500 * MILLISECOND)
/* When time is up, and after a letter that comes later still, keys mean nothing until the player
 * has stopped typing for this long. */
#define QUIET_TIME (700 * MILLISECOND)

struct game {
    struct round *round;
    struct view view;
    uint64_t boards_dealt;
    uint64_t last_tick, last_key;
    struct buffer last_word;
    struct buffer hinted; /* the word that hints are about, or nothing */
    size_t hinted_tiles;
    bool may_end; /* the last key was Esc, with nothing typed */
    bool had_outage, has_quit;
};

static void set_text(struct buffer *buffer, struct span text)
{
    buffer->size = 0;
    buffer_add_span(buffer, text);
}

static void say(struct view *view, enum tone tone, const char *text)
{
    set_text(&view->message, span_of(text));
    view->message_tone = tone;
}

static void light(struct view *view, enum tone tone, struct span fields)
{
    set_text(&view->path, fields);
    view->path_tone = tone;
}

/* The place of the hinted word among the missed ones, or their count if it is not there. */
static size_t find_hinted(const struct game *game)
{
    const struct word_list *missed = &game->round->lists[LIST_MISSED];
    size_t at = 0;
    while (at < missed->count &&
           !span_equal(missed->words[at].line.name, buffer_span(&game->hinted)))
        at++;
    return at;
}

static size_t count_tiles(const struct listed_word *word)
{
    return span_count(wire_field(word->line.fields, FIELD_PATH), ',') + 1;
}

/* Spells the tiles that have been given away, and lights them unless a word is being typed. */
static void show_hint(struct game *game, const struct listed_word *word)
{
    struct view *view = &game->view;
    struct picture picture;
    struct buffer path = {0};
    picture_read(&picture, buffer_span(&game->round->solo));
    picture_add_path(&picture, &word->line);
    wire_add_field(&path, FIELD_PATH, span_of(""));
    say(view, TONE_HINT, "Hint:");
    for (size_t i = 0; i < picture.path_length; i++) {
        const bool is_given = i < game->hinted_tiles;
        buffer_printf(&view->message, " %s", is_given ? picture.tiles[picture.path[i]].label : "_");
        if (is_given)
            buffer_printf(&path, "%zu,", picture.path[i]);
    }
    buffer_printf(&view->message, "  (%zu letter%s)", word->length, plural(word->length));
    if (!view->typed.size)
        light(view, TONE_HINT, buffer_span(&path));
    buffer_free(&path);
    picture_free(&picture);
}

/* Gives away one more tile of the best word that is left. Past its last, it goes on to the next. */
static void give_hint(struct game *game)
{
    const struct word_list *missed = &game->round->lists[LIST_MISSED];
    size_t at = find_hinted(game);
    if (!missed->count) {
        say(&game->view, TONE_GOOD, "There is nothing left to hint at.");
        return;
    }
    if (at == missed->count || game->hinted_tiles == count_tiles(&missed->words[at])) {
        at = at + 1 < missed->count ? at + 1 : 0;
        set_text(&game->hinted, missed->words[at].line.name);
        game->hinted_tiles = 0;
    }
    game->hinted_tiles++;
    game->round->hints++;
    show_hint(game, &missed->words[at]);
}

/* Lights the path of what is typed. A hint stays in sight until its word is found. */
static bool follow_typing(struct game *game)
{
    struct view *view = &game->view;
    const struct word_list *missed = &game->round->lists[LIST_MISSED];
    bool is_on_board = true;
    if (!round_follow(game->round, buffer_span(&view->typed), &view->path, &is_on_board))
        return false;
    view->is_off_board = !is_on_board;
    view->path_tone = is_on_board ? TONE_PATH : TONE_BAD;
    const size_t hinted = find_hinted(game);
    if (!is_on_board)
        say(view, TONE_BAD, "No path spells that.");
    else if (hinted < missed->count)
        show_hint(game, &missed->words[hinted]);
    else if (view->message_tone != TONE_GOOD)
        view->message.size = 0;
    return true;
}

static void show_verdict(struct view *view, struct span fields)
{
    static const struct {
        const char *verdict, *text;
        enum tone tone;
    } phrases[] = {
        {"bonus", "is a bonus word.", TONE_GOOD},
        {"duplicate", "is already yours.", TONE_HINT},
        {"too-short", "is too short.", TONE_BAD},
        {"too-long", "is too long.", TONE_BAD},
        {"banned", "is banned.", TONE_BAD},
        {"not-a-word", "is not in the dictionary.", TONE_BAD},
        {"not-on-board", "is not on the board.", TONE_BAD},
    };
    const uint64_t score = wire_number(fields, FIELD_SCORE);
    say(view, TONE_GOOD, buffer_string(&view->typed));
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (span_is(wire_field(fields, FIELD_VERDICT), phrases[i].verdict)) {
            view->message_tone = phrases[i].tone;
            buffer_printf(&view->message, " %s", phrases[i].text);
        }
    }
    if (span_is(wire_field(fields, FIELD_VERDICT), "ok"))
        buffer_printf(&view->message, " scores %" PRIu64 " point%s.", score, plural(score));
    light(view, view->message_tone, fields);
}

static bool enter_word(struct game *game)
{
    struct view *view = &game->view;
    struct buffer verdict = {0};
    if (!view->typed.size)
        return true;
    const size_t missed_before = game->round->lists[LIST_MISSED].count;
    const bool ok = round_enter(game->round, buffer_span(&view->typed), &verdict);
    show_verdict(view, buffer_span(&verdict));
    if (missed_before && !game->round->lists[LIST_MISSED].count)
        buffer_add_text(&view->message, " You have found them all!");
    set_text(&game->last_word, buffer_span(&view->typed));
    view->typed.size = 0;
    view->is_off_board = false;
    buffer_free(&verdict);
    return ok;
}

/* Moves the selection by this many words, as far as the list goes, and lights that word. */
static void select_word(struct game *game, ptrdiff_t step)
{
    struct view *view = &game->view;
    const struct word_list *list = &game->round->lists[view->list];
    const ptrdiff_t wanted = (ptrdiff_t)view->selected + step;
    view->selected = wanted < 0 || !list->count ? 0 : size_min((size_t)wanted, list->count - 1);
    light(view, TONE_PATH, list->count ? list->words[view->selected].line.fields : span_of(""));
}

static bool end_round(struct game *game)
{
    if (!round_finish(game->round, &(struct reply){0}))
        return false;
    game->view.message.size = 0;
    select_word(game, 0);
    return true;
}

static void free_view(struct view *view)
{
    buffer_free(&view->typed);
    buffer_free(&view->path);
    buffer_free(&view->message);
}

static void begin_round(struct game *game)
{
    const uint64_t letters = game->round->connection->min_length;
    free_view(&game->view);
    game->view = (struct view){0};
    buffer_printf(&game->view.message,
                  "Type words of %" PRIu64 " letter%s or more, as you find them.", letters,
                  plural(letters));
    game->last_word.size = game->hinted.size = 0;
    game->may_end = false;
    game->last_tick = clock_now();
}

static bool play_again(struct game *game)
{
    struct round *round = game->round;
    struct round next = {0};
    struct buffer board = {0};
    const bool ok = connection_deal(round->connection, game->boards_dealt++, &board) &&
                    round_start(&next, round->connection, round->settings, buffer_span(&board));
    buffer_free(&board);
    round_free(ok ? round : &next);
    if (ok) {
        *round = next;
        begin_round(game);
    }
    return ok;
}

static void erase_letter(struct buffer *typed)
{
    while (typed->size && utf8_continues(typed->data[--typed->size]))
        continue;
}

static bool press_in_play(struct game *game, struct keypress press)
{
    struct buffer *typed = &game->view.typed;
    const wint_t letter = press.letter;
    const bool may_end = game->may_end;
    game->may_end = false;
    if (letter == '\n' || letter == ' ' || press.key == KEY_ENTER)
        return enter_word(game);
    if (letter == CONTROL('D') || (letter == ESCAPE && may_end))
        return end_round(game);
    if (letter == ESCAPE && !typed->size) {
        say(&game->view, TONE_HINT, "Press Esc again to end the round.");
        game->may_end = true;
        return true;
    }
    if (letter == '\t' || letter == '?') {
        give_hint(game);
        return true;
    }
    if (letter == ESCAPE || letter == CONTROL('U') || letter == CONTROL('W'))
        typed->size = 0;
    else if (letter == DELETE || letter == '\b' || press.key == KEY_BACKSPACE)
        erase_letter(typed);
    else if (press.key == KEY_UP)
        set_text(typed, buffer_span(&game->last_word));
    else if (iswprint(letter) && utf8_length(buffer_span(typed)) < WORD_LETTERS_MAX)
        buffer_add_letter(typed, letter);
    else
        return true;
    return follow_typing(game);
}

static bool press_in_review(struct game *game, struct keypress press)
{
    struct view *view = &game->view;
    const ptrdiff_t column = (ptrdiff_t)view->list_height;
    if (press.letter == ' ')
        return play_again(game);
    view->ignores_keys = iswalpha(press.letter);
    game->has_quit = press.letter == ESCAPE || press.letter == CONTROL('D');
    if (press.letter == '\t') {
        view->list = (view->list + 1) % round_list_count(game->round);
        view->selected = 0;
    }
    select_word(game, (press.key == KEY_DOWN) - (press.key == KEY_UP) +
                          column * ((press.key == KEY_RIGHT) - (press.key == KEY_LEFT)));
    return true;
}

static bool press_key(struct game *game, struct keypress press)
{
    game->last_key = clock_now();
    if (press.letter == CONTROL('L'))
        clearok(curscr, true);
    if (game->view.ignores_keys)
        return true;
    return game->round->is_over ? press_in_review(game, press) : press_in_play(game, press);
}

static bool run_clock(struct game *game, bool is_paused)
{
    struct round *round = game->round;
    const uint64_t now = clock_now();
    const uint64_t tick = size_min(now - game->last_tick, TICK_MAX);
    game->last_tick = now;
    if (now - game->last_key > QUIET_TIME)
        game->view.ignores_keys = false;
    if (round->is_over || is_paused)
        return true;
    if (!round_advance(round, tick))
        return false;
    if (!round->settings->duration || round->elapsed < round->settings->duration)
        return true;
    game->view.ignores_keys = true;
    game->last_key = now;
    return enter_word(game) && end_round(game);
}

/* Keys that are typed meanwhile wait in the terminal. */
static bool show_outage(void *context)
{
    struct game *game = context;
    struct view view = game->view;
    view.message = (struct buffer){0};
    say(&view, TONE_HINT, "Waiting for the daemon, with the clock stopped. Ctrl-C quits.");
    screen_draw(game->round, &view);
    buffer_free(&view.message);
    game->last_tick = clock_now();
    game->had_outage = true;
    return !terminal_signal();
}

static bool is_wanted(void *context)
{
    (void)context;
    return !terminal_signal();
}

static bool play(struct game *game)
{
    while (!game->has_quit && !terminal_signal()) {
        struct keypress press;
        /* Connecting may have written remarks over the screen. */
        if (game->had_outage)
            clearok(curscr, true);
        game->had_outage = false;
        const bool is_shown = screen_draw(game->round, &game->view);
        if (terminal_read(&press, TICK_MILLISECONDS) && is_shown && !press_key(game, press))
            return false;
        if (!run_clock(game, !is_shown))
            return false;
    }
    return true;
}

/* The screen is gone, so this leaves the outcome, and the board for a friend to try. */
static void print_outcome(const struct round *round, struct output *output)
{
    struct buffer *out = &output->text;
    buffer_printf(out, "The board was %.*s\n", WHOLE(round->board));
    round_add_result(round, out);
    buffer_add_byte(out, '\n');
    if (round->is_over && round_has_opponent(round)) {
        round_add_winner(round, out);
        buffer_add_byte(out, '\n');
    }
    output_flush(output);
}

bool game_run(struct round *round, uint64_t boards_dealt)
{
    struct connection *connection = round->connection;
    struct client *client = connection->client;
    struct game game = {.round = round, .boards_dealt = boards_dealt};
    struct picture picture;
    const bool can_be_drawn = picture_read(&picture, buffer_span(&round->solo));
    picture_free(&picture);
    if (!can_be_drawn)
        return FAIL(&client->error, ERROR_TOO_LARGE, "the board is too large for any screen");
    if (!terminal_open(client->output.has_colour, &client->error))
        return false;
    client->link.before_wait = is_wanted;
    connection->on_outage = show_outage;
    connection->context = &game;
    begin_round(&game);
    const bool ok = play(&game);
    connection->on_outage = NULL;
    connection->context = NULL;
    terminal_close();
    print_outcome(round, &client->output);
    free_view(&game.view);
    buffer_free(&game.last_word);
    buffer_free(&game.hinted);
    if (terminal_signal()) {
        signal(terminal_signal(), SIG_DFL);
        raise(terminal_signal());
    }
    return ok;
}

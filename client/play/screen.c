#include "client/play/screen.h"

#include "client/play/tiles.h"
#include "common/base/utf8.h"

#include <inttypes.h>

enum {
    MARGIN = 1,
    BODY_TOP = 2,     /* under the clock and an empty line */
    LINES_BELOW = 3,  /* the prompt, the message and the keys */
    BODY_HEIGHT = 15, /* at least, where there is room */
    GUTTER = 3,       /* between the board and the list, and between the list's columns */
    LIST_WIDTH_MIN = 18,
    WIDE_KEYS = 66, /* the columns that the keys need, to stand well apart */
    HURRY_SECONDS = 10,
};

struct area {
    int top, left, bottom;
};

static void draw_clock(const struct round *round, const struct view *view)
{
    const uint64_t duration = round->settings->duration;
    int x = terminal_write(0, MARGIN, COLS, terminal_look(TONE_STRONG), "boggled  ");
    if (round->day)
        x = terminal_write(0, x, COLS, terminal_look(TONE_PLAIN), "%s  ", round->day);
    if (round->is_over) {
        const bool is_late = duration && round->elapsed >= duration;
        terminal_write(0, x, COLS, terminal_look(view->ignores_keys ? TONE_BAD : TONE_PLAIN), "%s",
                       is_late ? "Time is up" : "The round is over");
    } else if (duration) {
        const uint64_t rest = duration - size_min(round->elapsed, duration);
        const uint64_t seconds = (rest + SECOND - 1) / SECOND;
        const attr_t look = terminal_look(seconds <= HURRY_SECONDS ? TONE_BAD : TONE_PATH);
        x = terminal_write(0, x, COLS, look, "%" PRIu64 ":%02" PRIu64 " ", seconds / 60,
                           seconds % 60);
        const int width = COLS - MARGIN - x;
        for (int i = 0; i < width; i++) {
            const bool is_left = (uint64_t)i * duration < rest * (uint64_t)width;
            terminal_write(0, x + i, COLS, is_left ? look : terminal_look(TONE_FAINT), "%s",
                           is_left ? "━" : "─");
        }
    }
}

/* What stands after a word in a list. */
static const char *worth_of(const struct listed_word *word, char text[NUMBER_DIGITS + 1])
{
    const struct span verdict = wire_field(word->line.fields, FIELD_VERDICT);
    if (span_is(verdict, "shared"))
        return "shared";
    if (span_is(verdict, "bonus"))
        return "bonus";
    *number_write(text, word->score) = '\0';
    return text;
}

/* Draws a list in columns. In play the newest word comes first. Afterwards the list is scrolled by
 * whole screens, to show the selected word. */
static void draw_words(const struct round *round, const struct word_list *list, struct view *view,
                       struct area area)
{
    char number[NUMBER_DIGITS + 1];
    size_t width = 0;
    for (size_t i = 0; i < list->count; i++)
        width = size_max(width, utf8_width(list->words[i].line.name) + 1 +
                                    strlen(worth_of(&list->words[i], number)));
    const size_t room = (size_t)(COLS - MARGIN - area.left);
    const size_t height = area.bottom > area.top ? (size_t)(area.bottom - area.top) : 1;
    width = size_min(width, room);
    const size_t page = height * ((room + GUTTER) / (width + GUTTER));
    const size_t first = round->is_over ? view->selected / page * page : 0;
    view->list_height = height;
    for (size_t at = first; at < size_min(first + page, list->count); at++) {
        const struct listed_word *word = &list->words[round->is_over ? at : list->count - 1 - at];
        const char *worth = worth_of(word, number);
        const int y = area.top + (int)((at - first) % height);
        const int x = area.left + (int)((at - first) / height * (width + GUTTER));
        const int worth_x = x + (int)width - (int)strlen(worth);
        attr_t look = terminal_look(word->score ? TONE_PLAIN : TONE_FAINT);
        if (round->is_over && at == view->selected)
            look = terminal_look(TONE_PATH) | A_REVERSE;
        terminal_write(y, x, worth_x - 1, look, "%.*s", WHOLE(word->line.name));
        terminal_write(y, worth_x, COLS, terminal_look(TONE_FAINT), "%s", worth);
    }
}

static void draw_player(const struct round *round, enum list player, int y, int x)
{
    const uint64_t score = round_score(round, player);
    const size_t words = round->lists[player].count;
    const bool is_you = player == LIST_YOURS;
    if (round_has_opponent(round))
        x = terminal_write(y, x, COLS, terminal_look(TONE_PLAIN), "%-*s",
                           COLS - x < 2 * LIST_WIDTH_MIN ? 0 : 10, is_you ? "You " : "Computer ");
    x = terminal_write(y, x, COLS, terminal_look(is_you ? TONE_GOOD : TONE_STRONG),
                       "%" PRIu64 " point%s", score, plural(score));
    terminal_write(y, x, COLS, terminal_look(TONE_PLAIN), ", %zu word%s", words, plural(words));
}

static void draw_standing(const struct round *round, struct view *view, struct area area)
{
    draw_player(round, LIST_YOURS, area.top++, area.left);
    if (round_has_opponent(round))
        draw_player(round, LIST_COMPUTERS, area.top++, area.left);
    terminal_write(area.top, area.left, COLS, terminal_look(TONE_FAINT),
                   "%" PRIu64 " of %" PRIu64 " %sword%s", round->found_common.words,
                   round->common.words, round->connection->has_tiers ? "common " : "",
                   plural(round->common.words));
    area.top += 2;
    draw_words(round, &round->lists[LIST_YOURS], view, area);
}

static void draw_review(const struct round *round, struct view *view, struct area area)
{
    static const char *const names[LIST_COUNT] = {"Missed", "Yours", "Computer's"};
    const bool is_narrow = COLS - area.left < 2 * LIST_WIDTH_MIN;
    int x = area.left;
    for (enum list id = 0; id < round_list_count(round); id++) {
        const attr_t look = id == view->list ? A_BOLD | A_UNDERLINE : terminal_look(TONE_FAINT);
        if (id == view->list || !is_narrow)
            x = 2 + terminal_write(area.top, x, COLS, look, "%s %zu", names[id],
                                   round->lists[id].count);
    }
    area.top += 2;
    draw_words(round, &round->lists[view->list], view, area);
}

static void draw_result(const struct round *round, int y)
{
    struct buffer text = {0};
    round_add_result(round, &text);
    terminal_write(y, MARGIN, COLS, terminal_look(TONE_STRONG), "%s", buffer_string(&text));
    text.size = 0;
    round_add_winner(round, &text);
    const bool has_won = round_score(round, LIST_YOURS) > round_score(round, LIST_COMPUTERS);
    terminal_write(y + 1, MARGIN, COLS, terminal_look(has_won ? TONE_GOOD : TONE_PLAIN), "%s",
                   buffer_string(&text));
    buffer_free(&text);
}

static void draw_keys(const struct round *round)
{
    enum { KEYS = 4 };
    static const char *const keys[2][KEYS][2] = {
        {{"Enter", "score"}, {"Tab", "hint"}, {"Esc", "end round"}, {"↑", "last word"}},
        {{"Space", "play again"}, {"Esc", "quit"}, {"↑↓←→", "show a path"}, {"Tab", "next list"}},
    };
    int x = MARGIN;
    for (size_t i = 0; i < KEYS; i++) {
        const char *const *key = keys[round->is_over][i];
        x = terminal_write(LINES - 1, x, COLS, terminal_look(TONE_STRONG), "%s ", key[0]);
        x = terminal_write(LINES - 1, x, COLS, terminal_look(TONE_FAINT), "%s", key[1]);
        x += COLS < WIDE_KEYS ? 1 : 3;
    }
}

static void draw_round(const struct round *round, struct view *view, struct picture *picture,
                       const struct tiles *tiles)
{
    const int room = LINES - BODY_TOP - LINES_BELOW;
    int height = tiles->height > BODY_HEIGHT ? tiles->height : BODY_HEIGHT;
    height = height < room ? height : room;
    const struct area list = {BODY_TOP, MARGIN + tiles->width + GUTTER, BODY_TOP + height};
    const int prompt = list.bottom + (height < room);
    picture_add_path(picture, &(struct reply_line){.fields = buffer_span(&view->path)});
    tiles_draw(tiles, picture, BODY_TOP, MARGIN, view->path_tone);
    draw_clock(round, view);
    if (!view->ignores_keys)
        draw_keys(round);
    if (round->is_over) {
        draw_review(round, view, list);
        if (!view->message.size)
            draw_result(round, prompt);
    } else {
        draw_standing(round, view, list);
    }
    terminal_write(prompt + 1, MARGIN, COLS, terminal_look(view->message_tone), "%s",
                   buffer_string(&view->message));
    if (!round->is_over)
        terminal_write(prompt, MARGIN, COLS - 1,
                       terminal_look(view->is_off_board ? TONE_BAD : TONE_STRONG), "> %s",
                       buffer_string(&view->typed));
}

bool screen_draw(const struct round *round, struct view *view)
{
    const int other_lines = BODY_TOP + LINES_BELOW;
    const int other_columns = MARGIN + GUTTER + LIST_WIDTH_MIN;
    struct picture picture;
    struct tiles tiles;
    picture_read(&picture, buffer_span(&round->solo));
    const bool fits = tiles_fit(&tiles, &picture, LINES - other_lines, COLS - other_columns);
    erase();
    if (fits) {
        draw_round(round, view, &picture, &tiles);
    } else {
        terminal_write(0, 0, COLS, A_BOLD, "Paused");
        terminal_write(1, 0, COLS, A_NORMAL, "Enlarge to %d×%d", tiles.width + other_columns,
                       tiles.height + other_lines);
        terminal_write(2, 0, COLS, A_NORMAL, "Ctrl-C quits");
    }
    curs_set(fits && !round->is_over);
    refresh();
    picture_free(&picture);
    return fits;
}

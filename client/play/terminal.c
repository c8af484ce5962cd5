#include "client/play/terminal.h"

#include "common/base/utf8.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    short colour;
    attr_t attributes;
} looks[] = {
    [TONE_PLAIN] = {-1, A_NORMAL},        [TONE_FAINT] = {-1, A_DIM},
    [TONE_STRONG] = {-1, A_BOLD},         [TONE_PATH] = {COLOR_CYAN, A_BOLD},
    [TONE_GOOD] = {COLOR_GREEN, A_BOLD},  [TONE_BAD] = {COLOR_RED, A_BOLD},
    [TONE_HINT] = {COLOR_YELLOW, A_BOLD},
};

static SCREEN *screen;
static bool uses_colour;
static volatile sig_atomic_t caught_signal;

static void catch_signal(int number)
{
    caught_signal = number;
}

/* Curses itself handles Ctrl-Z and a change of size. */
bool terminal_open(bool has_colour, struct error *error)
{
    static const int endings[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaction(endings[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
    /* All of bogglectl's text is UTF-8, whatever the locale. */
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    screen = newterm(NULL, stdout, stdin);
    if (screen && !tigetstr("cup"))
        terminal_close();
    if (!screen)
        return FAIL(error, ERROR_BAD_REQUEST,
                    "cannot draw on a terminal of the type \"%.*s\"; set TERM, as to xterm",
                    SHOWN(span_or_none(getenv("TERM"))));
    cbreak();
    noecho();
    keypad(stdscr, true);
    set_escdelay(50);
    uses_colour = has_colour && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (short tone = TONE_PATH; uses_colour && tone < (short)COUNT_OF(looks); tone++)
        init_pair(tone, looks[tone].colour, -1);
    return true;
}

void terminal_close(void)
{
    flushinp(); /* half a word must not reach the shell */
    erase();    /* some terminals have no other screen to go back to */
    refresh();
    endwin();
    delscreen(screen);
    screen = NULL;
}

int terminal_signal(void)
{
    return caught_signal;
}

bool terminal_read(struct keypress *press, int milliseconds)
{
    wint_t code = 0;
    timeout(milliseconds);
    const int kind = get_wch(&code);
    struct pollfd input = {.fd = STDIN_FILENO};
    if (kind == ERR && poll(&input, 1, 0) > 0)
        caught_signal = SIGHUP;
    *press = (struct keypress){kind == OK ? code : 0, kind == KEY_CODE_YES ? code : 0};
    return kind != ERR;
}

attr_t terminal_look(enum tone tone)
{
    return looks[tone].attributes | (uses_colour && tone >= TONE_PATH ? COLOR_PAIR(tone) : 0);
}

int terminal_write(int y, int x, int end, attr_t look, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (move(y, x) == ERR)
        return x;
    attr_set(look, (short)PAIR_NUMBER(look), NULL);
    for (struct span rest = {text, utf8_printable_size(span_of(text))}; rest.size;) {
        const wchar_t letter = (wchar_t)utf8_next(&rest);
        const int width = wcwidth(letter);
        if (x + width > (end < COLS ? end : COLS))
            break;
        if (width >= 0) {
            addnwstr(&letter, 1);
            x += width;
        }
    }
    attrset(A_NORMAL);
    return x;
}

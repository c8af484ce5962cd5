/* The terminal, through curses: taking it over, reading keys, and writing text. */
#pragma once

#include "common/base/error.h"

#include <curses.h>

/* What a piece of text means. */
enum tone { TONE_PLAIN, TONE_FAINT, TONE_STRONG, TONE_PATH, TONE_GOOD, TONE_BAD, TONE_HINT };

bool terminal_open(bool has_colour, struct error *error);
void terminal_close(void);

/* The signal that has asked the program to end, or 0. A terminal that is gone counts as SIGHUP. */
int terminal_signal(void);

struct keypress {
    wint_t letter; /* any character; or 0 */
    wint_t key;    /* one of curses' KEY_ codes; or 0 */
};

/* Waits at most this long for a key. */
bool terminal_read(struct keypress *press, int milliseconds);

attr_t terminal_look(enum tone tone);

/* Writes as much of a text as fits before the column `end`, and returns the column after it. */
int terminal_write(int y, int x, int end, attr_t look, const char *format, ...) PRINTF_LIKE(5);

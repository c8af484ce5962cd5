/* Lays a round out on the screen: the clock, the board, a list of words, the prompt and the keys.
 */
#pragma once

#include "client/play/round.h"
#include "client/play/terminal.h"

/* What is shown beside the round itself. */
struct view {
    struct buffer typed;
    bool is_off_board;
    struct buffer path; /* the fields of a line whose path is lit */
    enum tone path_tone;
    struct buffer message;
    enum tone message_tone;

    /* Once the round is over: */
    enum list list;
    size_t selected;
    bool ignores_keys;
    size_t list_height; /* screen_draw sets it */
};

/* Returns false if the window is too small, which it then says. */
bool screen_draw(const struct round *round, struct view *view);

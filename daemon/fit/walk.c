#include "daemon/fit/walk.h"

enum { MOVE_TICKS = 14, SWAP_PRICE = 3 };

struct choice {
    uint64_t price;
    uint32_t cell;
    bool is_swap;
};

/* The fewest moves from `now` that complete a visit to both ends of a line, which the path has
 * travelled from `least` to `most`. */
static size_t moves_to_ends(uint32_t start, uint32_t end, uint32_t least, uint32_t most,
                            uint32_t now)
{
    if (least == start)
        return most == end ? 0 : end - now;
    return most == end ? now - start : size_min(now - start, end - now) + end - start;
}

/* Whether the rest of the word is long enough to make the path touch two opposite sides. */
static bool can_span(const struct walk *walk)
{
    const struct puzzle *puzzle = walk->puzzle;
    const uint32_t columns = puzzle->tray->board.columns;
    const size_t rest = walk->split->length - walk->end;
    if (rest == 0)
        return puzzle_path_spans(puzzle, walk->path, walk->end);
    if (puzzle->tray->rules->wrap)
        return true;
    uint32_t least[2] = {UINT32_MAX, UINT32_MAX};
    uint32_t most[2] = {0};
    uint32_t now[2] = {0};
    for (size_t i = 0; i < 2 * walk->end; i++) {
        const size_t axis = i % 2;
        now[axis] = axis ? walk->path[i / 2] % columns : walk->path[i / 2] / columns;
        least[axis] = now[axis] < least[axis] ? now[axis] : least[axis];
        most[axis] = now[axis] > most[axis] ? now[axis] : most[axis];
    }
    return moves_to_ends(puzzle->top, puzzle->bottom, least[0], most[0], now[0]) <= rest ||
           moves_to_ends(puzzle->left, puzzle->right, least[1], most[1], now[1]) <= rest;
}

/* A free cell that the path comes back to must show the same piece again. */
static struct choice weigh(const struct walk *walk, uint32_t from, uint32_t cell, uint32_t piece)
{
    const struct puzzle *puzzle = walk->puzzle;
    for (size_t i = walk->first; i < walk->end; i++) {
        if (walk->path[i] != cell)
            continue;
        const bool is_same = !walk->is_swapped[i] && walk->split->pieces[i] == piece;
        if (puzzle->tray->rules->reuse == REUSE_NEVER || (!is_same && puzzle_is_free(puzzle, cell)))
            return (struct choice){PRICE_BARRED, cell, false};
        if (is_same)
            return (struct choice){0, cell, false};
    }
    const uint64_t price = walk->price(walk, from, cell, piece);
    const bool is_swap = walk->swaps && price > SWAP_PRICE && piece < puzzle->letter_count &&
                         puzzle->cells[cell] != TILE_UNSET;
    return (struct choice){is_swap ? SWAP_PRICE : price, cell, is_swap};
}

static size_t list_choices(const struct walk *walk, uint32_t from, uint32_t piece,
                           struct choice choices[NEIGHBOURS_MAX])
{
    struct neighbours room;
    const struct neighbours *around = puzzle_neighbours(walk->puzzle, from, &room);
    size_t count = 0;
    for (size_t i = 0; i < around->count; i++) {
        const struct choice choice = weigh(walk, from, around->cells[i], piece);
        if (choice.price == PRICE_BARRED)
            continue;
        const size_t place = puzzle_below(walk->puzzle, count + 1);
        choices[count] = place < count ? choices[place] : choice;
        count++;
        choices[place] = choice;
    }
    return count;
}

static bool go_on(struct walk *walk, uint64_t price);

static bool take(struct walk *walk, struct choice choice, size_t place, uint64_t price)
{
    const size_t first = walk->first;
    const size_t end = walk->end;
    walk->path[place] = choice.cell;
    walk->is_swapped[place] = choice.is_swap;
    walk->first = size_min(first, place);
    walk->end = size_max(end, place + 1);
    walk->swaps -= choice.is_swap;
    const bool is_over = (!walk->must_span || can_span(walk)) && go_on(walk, price + choice.price);
    if (walk->bad_moves == walk->end - walk->first)
        walk->bad_moves = 0;
    walk->swaps += choice.is_swap;
    walk->first = first;
    walk->end = end;
    return is_over;
}

/* The path grows to the word's end, and then back to its start. */
static bool go_on(struct walk *walk, uint64_t price)
{
    const bool goes_forward = walk->end < walk->split->length;
    if (!goes_forward && walk->first == 0)
        return walk->arrive(walk, price);
    walk->is_cut_off =
        walk->moves == 0 || !puzzle_spend(walk->puzzle, MOVE_TICKS + walk->end - walk->first);
    if (walk->is_cut_off)
        return false;
    walk->moves--;
    const size_t place = goes_forward ? walk->end : walk->first - 1;
    struct choice choices[NEIGHBOURS_MAX];
    size_t count = list_choices(walk, walk->path[goes_forward ? place - 1 : place + 1],
                                walk->split->pieces[place], choices);
    while (count && !walk->is_cut_off && !walk->bad_moves) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = choices[i].price < choices[best].price ? i : best;
        if (price + choices[best].price >= walk->bound)
            break;
        if (take(walk, choices[best], place, price))
            return true;
        choices[best] = choices[--count];
    }
    return false;
}

bool walk_from(struct walk *walk, uint32_t cell, size_t place)
{
    assert(place < walk->split->length && (place == 0 || !walk->must_span));
    walk->start = walk->first = walk->end = place;
    walk->is_cut_off = !puzzle_spend(walk->puzzle, 2);
    const struct choice choice = weigh(walk, NO_CELL, cell, walk->split->pieces[place]);
    return !walk->is_cut_off && choice.price < walk->bound && take(walk, choice, place, 0);
}

#include "client/play/tiles.h"

#include "common/base/utf8.h"

enum { BOX_HEIGHT = 3, BOX_WIDTH = 7 };

static int width_of(const char *text)
{
    return (int)utf8_width(span_of(text));
}

/* A box has its marks on its lower edge. A tile of one line has them after its label. */
static int width_needed(const struct picture_tile *tile, bool is_box)
{
    const int label = width_of(tile->label);
    const int marks = width_of(tile->marks);
    if (is_box)
        return 2 + (label > marks ? label : marks);
    return 2 + label + (marks ? 1 + marks : 0);
}

bool tiles_fit(struct tiles *tiles, const struct picture *picture, int height, int width)
{
    static const struct tiles sizes[] = {{BOX_HEIGHT, BOX_WIDTH, .gap = 1},
                                         {BOX_HEIGHT, 5, .gap = 1},
                                         {1, 3, .gap = 1},
                                         {1, 3, .gap = 0}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        *tiles = sizes[i];
        for (size_t cell = 0; cell < picture->rows * picture->columns; cell++) {
            const int needed = width_needed(&picture->tiles[cell], tiles->tile_height > 1);
            tiles->tile_width = needed > tiles->tile_width ? needed : tiles->tile_width;
        }
        tiles->height = (int)picture->rows * (tiles->tile_height + tiles->gap) - tiles->gap;
        tiles->width = (int)picture->columns * (tiles->tile_width + tiles->gap) - tiles->gap;
        if (tiles->height <= height && tiles->width <= width)
            return true;
    }
    return false;
}

static void draw_box(int y, int x, int width)
{
    static const char *const edges[BOX_HEIGHT][3] = {
        {"╭", "─", "╮"}, {"│", " ", "│"}, {"╰", "─", "╯"}};
    for (int row = 0; row < BOX_HEIGHT; row++)
        for (int column = 0; column < width; column++)
            terminal_write(y + row, x + column, COLS, terminal_look(TONE_FAINT), "%s",
                           edges[row][(column > 0) + (column == width - 1)]);
}

static void draw_tile(const struct tiles *tiles, struct picture_tile *tile, int y, int x,
                      enum tone path_tone)
{
    const int width = tiles->tile_width;
    const int end = x + width;
    const attr_t lit = (terminal_look(path_tone) & ~A_BOLD) | A_REVERSE;
    const attr_t label_look = tile->step ? lit | A_BOLD : terminal_look(TONE_STRONG);
    const attr_t marks_look = tile->step ? lit : terminal_look(TONE_HINT);
    for (int row = 0; tile->step && row < tiles->tile_height; row++)
        terminal_write(y + row, x, end, lit, "%*s", width, "");
    if (tiles->tile_height == 1) {
        x = terminal_write(y, x + (width_needed(tile, false) <= width), end, label_look, "%s",
                           tile->label);
        terminal_write(y, x, end, marks_look, "%s%s", tile->marks[0] ? ":" : "", tile->marks);
        return;
    }
    if (tile->step)
        terminal_write(y, x, end, lit, "%s", buffer_string(&tile->steps));
    else
        draw_box(y, x, width);
    terminal_write(y + 1, x + (width - width_of(tile->label) + 1) / 2, end, label_look, "%s",
                   tile->label);
    terminal_write(y + 2, end - 1 - width_of(tile->marks), end, marks_look, "%s", tile->marks);
}

/* Draws an arrow in the gap that a step crosses. `y` and `x` are the corner of the tile it leaves.
 */
static void draw_arrow(const struct tiles *tiles, int y, int x, int down, int right, enum tone tone)
{
    const int rows[] = {-1, tiles->tile_height / 2, tiles->tile_height};
    const int columns[] = {-1, tiles->tile_width / 2, tiles->tile_width};
    y += rows[down + 1];
    x += columns[right + 1];
    const bool crosses = down && right && (mvinch(y, x) & A_CHARTEXT) != ' ';
    terminal_write(y, x, COLS, terminal_look(tone), "%s",
                   crosses ? "╳" : picture_arrow(down, right));
}

void tiles_draw(const struct tiles *tiles, const struct picture *picture, int top, int left,
                enum tone path_tone)
{
    const int row_pitch = tiles->tile_height + tiles->gap;
    const int column_pitch = tiles->tile_width + tiles->gap;
    for (size_t cell = 0; cell < picture->rows * picture->columns; cell++) {
        const int y = top + (int)(cell / picture->columns) * row_pitch;
        const int x = left + (int)(cell % picture->columns) * column_pitch;
        if (picture->tiles[cell].label[0])
            draw_tile(tiles, &picture->tiles[cell], y, x, path_tone);
        int down = 0;
        int right = 0;
        for (size_t i = 1; tiles->gap && i < picture->path_length; i++)
            if (picture->path[i - 1] == cell &&
                picture_step(picture, cell, picture->path[i], &down, &right))
                draw_arrow(tiles, y, x, down, right, path_tone);
    }
}

#include "client/sheets/svg.h"

#include "client/sheets/markup.h"
#include "common/base/utf8.h"
#include "common/base/whole_file.h"

#include <ctype.h>

enum { PITCH = 100, SIDE = 88, MARGIN = 12, CAPTION = 48, RULER = 44 };

/* A tile's label is at most this wide, and so are the notes above and below it. Arrows, which reach
 * this far from the middle of a gap, stay clear of both. */
enum { LABEL_WIDTH = 66, NOTE_WIDTH = 54, REACH = 14, DIAGONAL_REACH = 27, ARROW_HEAD = 13 };

#define INK "#1c2430"
#define ACCENT "#c2410c"

static const unsigned tints[] = {0xffedd5, 0xdbeafe, 0xdcfce7, 0xfce7f3, 0xfef9c3,
                                 0xe9d5ff, 0xccfbf1, 0xe5e7eb, 0xfecaca};

/* Of a step, by its rows and columns, each plus one. */
static const int angles[3][3] = {{225, 270, 315}, {180, 0, 0}, {135, 90, 45}};

struct point {
    int x, y;
};

static struct point centre_of(const struct picture *picture, size_t cell)
{
    return (struct point){MARGIN + (int)(cell % picture->columns) * PITCH + PITCH / 2,
                          MARGIN + (int)(cell / picture->columns) * PITCH + PITCH / 2};
}

static void add_text(struct buffer *out, struct point at, int size, const char *style,
                     const char *text)
{
    buffer_printf(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" %s>", at.x, at.y, size, style);
    markup_add_text(out, span_of(text));
    buffer_add_text(out, "</text>\n");
}

/* The largest font, up to `most`, in which bold text is at most `room` wide. The viewer chooses the
 * font, so the widths, in hundredths of its size, are generous. */
static int size_to_fit(const char *text, size_t most, size_t room)
{
    size_t width = 0;
    for (struct span rest = span_of(text); rest.size;) {
        const char *start = rest.data;
        const uint32_t letter = utf8_next(&rest);
        if (letter >= 0x80)
            width += 105 * utf8_width((struct span){start, (size_t)(rest.data - start)});
        else if (strchr("MWmw", (int)letter))
            width += 100;
        else if (strchr(" ,-|Iijl", (int)letter))
            width += 35;
        else
            width += isupper((int)letter) ? 78 : 62;
    }
    return (int)size_max(1, size_min(most, room * 100 / size_max(width, 1)));
}

static void add_tile(struct buffer *out, const struct picture *picture, size_t cell)
{
    const struct picture_tile *tile = &picture->tiles[cell];
    struct point at = centre_of(picture, cell);
    unsigned fill = tile->step ? tints[tile->path_number % COUNT_OF(tints)] : 0xffffff;
    if (tile->words) {
        unsigned heat = (unsigned)(1 + tile->words * 99 / picture->most_words);
        fill = (255 - heat * 10 / 100) << 16 | (247 - heat * 117 / 100) << 8 | (230 - heat * 2);
    }
    bool is_dead = picture->has_heat && tile->words == 0 && tile->label[0];
    buffer_printf(out,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"12\" fill=\"#%06x\" "
                  "stroke=\"" INK "\" stroke-width=\"%d\"%s/>\n",
                  at.x - SIDE / 2, at.y - SIDE / 2, SIDE, SIDE, tile->label[0] ? fill : 0x4b5563,
                  tile->step == 1 ? 6 : 2, is_dead ? " stroke-dasharray=\"6 5\"" : "");
}

static void add_lettering(struct buffer *out, const struct picture *picture, size_t cell)
{
    const struct picture_tile *tile = &picture->tiles[cell];
    struct point at = centre_of(picture, cell);
    const int size = size_to_fit(
        tile->label, tile->marks[0] || picture->has_heat ? 36 : (picture->is_grid ? 58 : 44),
        LABEL_WIDTH);
    struct buffer note = {0};
    if (tile->label[0])
        add_text(out, (struct point){at.x, at.y + size * 36 / 100}, size, "font-weight=\"bold\"",
                 tile->label);
    for (const char *mark = tile->marks; *mark; mark++)
        buffer_add_byte(&note, (char)(*mark == ':' ? ' ' : toupper((uint8_t)*mark)));
    if (note.size)
        add_text(out, (struct point){at.x, at.y - 23},
                 size_to_fit(buffer_string(&note), 14, NOTE_WIDTH),
                 "font-weight=\"bold\" fill=\"#1d4ed8\"", buffer_string(&note));
    note.size = 0;
    if (tile->label[0] && (picture->has_heat || (tile->step && !picture->is_grid))) {
        if (picture->has_heat)
            buffer_add_number(&note, tile->words);
        else
            buffer_add_span(&note, buffer_span(&tile->steps));
        add_text(out, (struct point){at.x, at.y + 33},
                 size_to_fit(buffer_string(&note), 14, NOTE_WIDTH), "", buffer_string(&note));
    }
    buffer_free(&note);
}

/* An arrow bridges the gap between two tiles, and leaves their letters clear. A step that wraps, or
 * stays on its tile, shows only in the tiles' numbers. */
static void add_arrow(struct buffer *out, const struct picture *picture, size_t from, size_t to)
{
    int down = 0;
    int right = 0;
    if (!picture_step(picture, from, to, &down, &right))
        return;
    struct point at = centre_of(picture, from);
    int reach = down && right ? DIAGONAL_REACH : REACH;
    buffer_printf(out,
                  "<path d=\"M%d -3H%dV-8L%d 0L%d 8V3H%dZ\" fill=\"" ACCENT
                  "\" transform=\"translate(%d %d) rotate(%d)\"/>\n",
                  -reach, reach - ARROW_HEAD, reach, reach - ARROW_HEAD, -reach,
                  at.x + right * PITCH / 2, at.y + down * PITCH / 2, angles[down + 1][right + 1]);
}

/* A ring round the cells of a straight line. */
static void add_ring(struct buffer *out, const struct picture *picture, const size_t *cells,
                     size_t count, unsigned tint)
{
    enum { RADIUS = 39, DIAGONAL_PITCH = 14142 /* in hundredths */ };
    const struct point at = centre_of(picture, cells[0]);
    int down = 0;
    int right = 0;
    if (count > 1)
        picture_step(picture, cells[0], cells[1], &down, &right);
    const int length = (int)(count - 1) * (down && right ? DIAGONAL_PITCH : 100 * PITCH) / 100;
    buffer_printf(out,
                  "<rect class=\"ring\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" "
                  "fill=\"#%06x\" fill-opacity=\".6\" stroke=\"" INK "\" stroke-width=\"4\" "
                  "transform=\"translate(%d %d) rotate(%d)\"/>\n",
                  -RADIUS, -RADIUS, length + 2 * RADIUS, 2 * RADIUS, RADIUS, tint, at.x, at.y,
                  angles[down + 1][right + 1]);
}

/* A broad stroke through the cells of a path that turns. A circle marks the word's first. */
static void add_stroke(struct buffer *out, const struct picture *picture, const size_t *cells,
                       size_t count, bool is_start)
{
    const struct point first = centre_of(picture, cells[0]);
    buffer_printf(out, "<path class=\"stroke\" d=\"M%d %d", first.x, first.y);
    for (size_t i = count > 1; i < count; i++)
        buffer_printf(out, "L%d %d", centre_of(picture, cells[i]).x,
                      centre_of(picture, cells[i]).y);
    buffer_add_text(out,
                    "\" fill=\"none\" stroke=\"" ACCENT "\" stroke-opacity=\".3\" "
                    "stroke-width=\"36\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n");
    if (is_start)
        buffer_printf(out,
                      "<circle cx=\"%d\" cy=\"%d\" r=\"41\" fill=\"none\" stroke=\"" ACCENT
                      "\" stroke-width=\"5\"/>\n",
                      first.x, first.y);
}

/* A word that wraps round an edge is marked in pieces. */
static void add_word_marks(struct buffer *out, const struct picture *picture)
{
    const size_t *path = picture->path;
    size_t number = 0;
    for (size_t first = 0, end = 1; first < picture->path_length; first = end++) {
        int down = 0;
        int right = 0;
        if (path[first] == PICTURE_PATH_END) {
            number++;
            continue;
        }
        while (end < picture->path_length &&
               picture_step(picture, path[end - 1], path[end], &down, &right))
            end++;
        if (picture->is_straight)
            add_ring(out, picture, path + first, end - first, tints[number % COUNT_OF(tints)]);
        else
            add_stroke(out, picture, path + first, end - first,
                       first == 0 || path[first - 1] == PICTURE_PATH_END);
    }
}

/* Bare letters in a frame. A board with gaps shows its shape without one. */
static void add_grid(struct buffer *out, const struct picture *picture)
{
    const size_t cells = picture->rows * picture->columns;
    bool is_full = true;
    for (size_t cell = 0; cell < cells; cell++)
        is_full &= picture->tiles[cell].label[0] != '\0';
    if (is_full)
        buffer_printf(out,
                      "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"16\" fill=\"none\" "
                      "stroke=\"" INK "\" stroke-width=\"4\"/>\n",
                      MARGIN / 2, MARGIN / 2, (int)picture->columns * PITCH + MARGIN,
                      (int)picture->rows * PITCH + MARGIN);
    add_word_marks(out, picture);
    for (size_t cell = 0; cell < cells; cell++)
        add_lettering(out, picture, cell);
}

#define LETTERING \
    "font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" fill=\"" INK "\""

static void add_board(struct buffer *out, const struct picture *picture, bool has_gaps)
{
    const size_t cells = picture->rows * picture->columns;
    if (picture->is_grid) {
        add_grid(out, picture);
        return;
    }
    for (size_t cell = 0; cell < cells; cell++)
        if (!has_gaps || picture->tiles[cell].label[0])
            add_tile(out, picture, cell);
    for (size_t i = 1; i < picture->path_length; i++)
        add_arrow(out, picture, picture->path[i - 1], picture->path[i]);
    for (size_t cell = 0; cell < cells; cell++)
        add_lettering(out, picture, cell);
}

static void add_rulers(struct buffer *out, const struct picture *picture)
{
    for (size_t i = 0; i < size_max(picture->rows, picture->columns); i++) {
        const int along = MARGIN + (int)i * PITCH + PITCH / 2;
        char number[NUMBER_DIGITS + 1];
        *number_write(number, i + 1) = '\0';
        if (i < picture->rows)
            add_text(out, (struct point){MARGIN - RULER / 2, along + 11}, 32, "class=\"ruler\"",
                     number);
        if (i < picture->columns)
            add_text(out, (struct point){along, 0}, 32, "class=\"ruler\"", number);
    }
}

void svg_add_figure(struct buffer *out, const struct picture *picture)
{
    const int ruler = picture->has_rulers ? RULER : 0;
    buffer_printf(out, "<svg viewBox=\"%d %d %d %d\" " LETTERING ">\n", -ruler, -ruler,
                  (int)picture->columns * PITCH + 2 * MARGIN + ruler,
                  (int)picture->rows * PITCH + 2 * MARGIN + ruler);
    add_board(out, picture, true);
    if (ruler)
        add_rulers(out, picture);
    buffer_add_text(out, "</svg>\n");
}

static void add_picture(struct buffer *out, const struct picture *picture)
{
    const char *caption = picture->is_grid ? NULL : picture->caption;
    if (picture->has_heat)
        caption = "words that use each tile";
    int width = (int)picture->columns * PITCH + 2 * MARGIN;
    int height = (int)picture->rows * PITCH + 2 * MARGIN + (caption ? CAPTION : 0);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" " LETTERING ">\n"
                  "<rect width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n",
                  width, height, width, height, width, height);
    add_board(out, picture, false);
    if (caption)
        add_text(
            out, (struct point){width / 2, height - CAPTION / 2},
            (int)size_min(24, (size_t)width * 17 / 10 / size_max(utf8_width(span_of(caption)), 1)),
            "", caption);
    buffer_add_text(out, "</svg>\n");
}

bool svg_save(const struct picture *picture, const char *path, struct error *error)
{
    if (!path)
        return true;
    if (!picture->tiles)
        return FAIL(error, ERROR_TOO_LARGE, "a picture has at most %d cells", PICTURE_CELLS_MAX);
    struct buffer svg = {0};
    add_picture(&svg, picture);
    bool ok = whole_file_write(path, buffer_span(&svg), 0666, error);
    buffer_free(&svg);
    return ok;
}

bool svg_save_reply(struct span lines, const char *path, struct error *error)
{
    struct picture picture;
    if (!path)
        return true;
    picture_read(&picture, lines);
    bool ok = svg_save(&picture, path, error);
    picture_free(&picture);
    return ok;
}

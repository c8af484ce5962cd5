#include "common/text/mask.h"

#include "common/text/notation.h"

#define OPEN_SIGNS "xX*"
#define HOLE_SIGNS ".#_"

static const struct {
    const char *name, *rows;
} named_masks[] = {
    {"donut", ".xxx./xxxxx/xx.xx/xxxxx/.xxx."},
    {"cross", "xx.xx/xxxxx/.xxx./xxxxx/xx.xx"},
};

static bool refuse_text(struct span text, struct error *error)
{
    struct suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < COUNT_OF(named_masks); i++)
        suggestion_offer(&suggestion, named_masks[i].name);
    return FAIL(error, ERROR_BAD_VALUE,
                "shape takes donut, cross, or a mask such as .x./xxx/.x. with x for each open "
                "cell, not \"%.*s\"%s",
                SHOWN(text), suggestion.text);
}

static bool measure_rows(struct mask *mask, struct span text, struct error *error)
{
    if (!span_has(text, '/')) {
        mask->stride = mask->rows = mask->columns = notation_square_side(text.size);
        return mask->rows ||
               FAIL(error, ERROR_BAD_VALUE,
                    "shape: %zu cells do not make a square; separate the rows with /", text.size);
    }
    for (; text.size; mask->rows++) {
        const size_t width = span_cut(&text, '/').size;
        if (mask->rows && width != mask->columns)
            return FAIL(error, ERROR_BAD_VALUE, "shape: row %u has %zu cell%s, row 1 has %u",
                        mask->rows + 1, width, plural(width), mask->columns);
        mask->columns = (uint32_t)width;
    }
    mask->stride = mask->columns + 1;
    return true;
}

bool mask_parse(struct mask *mask, struct span text, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(named_masks); i++)
        if (span_is(text, named_masks[i].name))
            text = span_of(named_masks[i].rows);
    *mask = (struct mask){.cells = text.data};
    for (size_t i = 0; i < text.size; i++) {
        if (!span_has(span_of(OPEN_SIGNS HOLE_SIGNS "/"), text.data[i]))
            return refuse_text(text, error);
        mask->open_count += span_has(span_of(OPEN_SIGNS), text.data[i]);
    }
    if (mask->open_count == 0)
        return text.size ? FAIL(error, ERROR_BAD_VALUE, "shape has no open cell; write x for one")
                         : refuse_text(text, error);
    return measure_rows(mask, text, error);
}

bool mask_is_open(const struct mask *mask, size_t row, size_t column)
{
    assert(row < mask->rows && column < mask->columns);
    return span_has(span_of(OPEN_SIGNS), mask->cells[row * mask->stride + column]);
}

bool mask_check_size(const struct mask *mask, uint32_t rows, uint32_t columns, struct error *error)
{
    return rows == 0 || (rows == mask->rows && columns == mask->columns) ||
           FAIL(error, ERROR_BAD_VALUE, "shape is %ux%u, but size is %ux%u", mask->rows,
                mask->columns, rows, columns);
}

static size_t count_open(const struct mask *mask, size_t row)
{
    size_t count = 0;
    for (size_t column = 0; column < mask->columns; column++)
        count += mask_is_open(mask, row, column);
    return count;
}

/* Takes a row's tiles off `tiles`. With `fills_holes`, the holes have tiles too. */
static bool lay_row(const struct mask *mask, size_t row, struct span *tiles, bool fills_holes,
                    char hole, struct buffer *out, struct error *error)
{
    for (size_t column = 0; column < mask->columns; column++) {
        const bool is_open = mask_is_open(mask, row, column);
        const struct span tile = is_open || fills_holes ? notation_next_tile(tiles) : span_of(".");
        if (is_open)
            buffer_add_span(out, tile);
        else if (tile.size == 1 && span_has(span_of(HOLE_SIGNS "*"), tile.data[0]))
            buffer_add_byte(out, hole);
        else
            return FAIL(error, ERROR_BAD_BOARD,
                        "row %zu, tile %zu: \"%.*s\" is in a hole of the shape", row + 1,
                        column + 1, SHOWN(tile));
    }
    if (row + 1 < mask->rows || mask->rows == 1)
        buffer_add_byte(out, '/');
    return true;
}

bool mask_lay(const struct mask *mask, struct span tiles, char hole, struct buffer *out,
              struct error *error)
{
    size_t count = 0;
    tiles.size -= span_ends(tiles, "/");
    for (struct span rest = tiles; rest.size;)
        count += notation_count_tiles(span_cut(&rest, '/'));
    const bool fills_holes = count == (size_t)mask->rows * mask->columns;
    const bool has_rows = span_has(tiles, '/');
    if (!fills_holes && count != mask->open_count)
        return FAIL(error, ERROR_BAD_BOARD,
                    "there %s %zu tile%s, but the shape has %zu open cell%s",
                    count == 1 ? "is" : "are", count, plural(count), mask->open_count,
                    plural(mask->open_count));
    for (size_t row = 0; row < mask->rows; row++) {
        const size_t wanted = fills_holes ? mask->columns : count_open(mask, row);
        struct span line = has_rows && wanted ? span_cut(&tiles, '/') : span_of("");
        const size_t width = notation_count_tiles(line);
        if (has_rows && width != wanted)
            return FAIL(error, ERROR_BAD_BOARD, "row %zu has %zu tile%s, but the shape's has %zu",
                        row + 1, width, plural(width), wanted);
        if (!lay_row(mask, row, has_rows ? &line : &tiles, fills_holes, hole, out, error))
            return false;
    }
    return true;
}

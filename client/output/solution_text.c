#include "client/output/solution_text.h"

#include "client/output/panels.h"
#include "client/output/picture.h"

/* The best words get at least this much room, and no more lines than a glance takes in. */
enum { BEST_LINES_LEAST = 5, BEST_LINES_MOST = 14, BEST_WIDTH_LEAST = 30 };

/* The words of tier 1 or of a dictionary without tiers, and the rest. */
struct sections {
    struct word_list common, rarer;
    enum grouping grouping;
};

static struct output page_for(const struct output *terminal, size_t width)
{
    return (struct output){
        .has_colour = terminal->has_colour, .width = width, .height = terminal->height};
}

/* The lines that text takes on a terminal, which wraps those that are too wide. */
static size_t count_lines(struct span text, size_t width)
{
    size_t count = 0;
    while (text.size)
        count += (size_max(panel_line_width(span_cut(&text, '\n')), 1) + width - 1) / width;
    return count;
}

static void print_sections(struct output *page, const struct sections *sections)
{
    const struct word_list *lists[] = {&sections->common, &sections->rarer};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const size_t count = lists[i]->count;
        if (count && lists[i]->words[0].tier)
            buffer_printf(&page->text, "%zu %s word%s:\n", count, i ? "rarer" : "common",
                          plural(count));
        words_print_list(page, lists[i], sections->grouping);
        buffer_add_text(&page->text, count ? "\n" : "");
    }
}

/* Prints a title and as many of the first words as fit in `lines`, but at least one. Returns the
 * lines that it took. */
static size_t print_first(struct output *page, const struct word_list *list, enum grouping grouping,
                          const char *kind, size_t lines)
{
    const size_t start = page->text.size;
    if (list->count == 0)
        return 0;
    for (size_t count = size_min(list->count, lines * page->width / 2 + 1);; count--) {
        page->text.size = start;
        buffer_printf(&page->text, "The %s %swords:\n",
                      grouping == GROUP_BY_LENGTH ? "longest" : "best", kind);
        words_print_list(page, &(struct word_list){list->words, count, list->columns}, grouping);
        const size_t taken = count_lines(span_after(buffer_span(&page->text), start), page->width);
        if (taken <= lines || count == 1)
            return taken;
        if (taken > 2 * lines)
            count -= count / 3;
    }
}

static void print_best(struct output *page, struct sections *sections, size_t lines)
{
    if (sections->grouping == GROUP_BY_INITIAL) {
        word_list_sort_by_score(&sections->common);
        word_list_sort_by_score(&sections->rarer);
        sections->grouping = GROUP_BY_SCORE;
    }
    const size_t taken = print_first(page, &sections->common, sections->grouping,
                                     sections->rarer.count ? "common " : "",
                                     sections->rarer.count ? (lines + 1) / 2 : lines);
    print_first(page, &sections->rarer, sections->grouping, "rarer ",
                lines - size_min(lines, taken));
}

/* Prints the board and the best words in `lines` lines, if they can fit. Frees the board. */
static void print_last_screen(struct output *output, struct panel board, struct sections *sections,
                              size_t lines)
{
    const size_t under = lines - size_min(lines, board.height + 1);
    if (under >= BEST_LINES_LEAST || board.width + PANEL_GAP + BEST_WIDTH_LEAST > output->width) {
        panels_print(&board, 1, output);
        const bool must_scroll = under < 2; /* a title and a line */
        print_best(output, sections,
                   must_scroll ? BEST_LINES_LEAST : size_min(under, BEST_LINES_MOST));
        buffer_add_byte(&output->text, '\n');
        return;
    }
    struct output page = page_for(output, output->width - board.width - PANEL_GAP);
    print_best(&page, sections, size_min(size_max(lines, 1) - 1, BEST_LINES_MOST));
    buffer_add_byte(&page.text, '\n');
    panels_print((struct panel[]){board, panel_of(page.text)}, 2, output);
}

void solution_text_print(struct output *output, const struct reply *reply, enum grouping grouping)
{
    struct sections sections = {word_list_read(reply->lines, "word"), .grouping = grouping};
    sections.rarer = word_list_take_rarer(&sections.common, 1);
    struct output board = page_for(output, output->width);
    struct output words = board;
    struct output totals = board;
    if (!picture_draw_reply(reply->lines, &board))
        buffer_add_text(&board.text, "The board is too large to draw here.\n\n");
    print_sections(&words, &sections);
    if (word_lines_have_stand_ins(reply->lines))
        buffer_add_text(&totals.text, WORD_STAND_IN_LEGEND "\n");
    words_print_totals(&totals, reply->fields);

    /* The prompt that follows takes a line too. */
    const size_t last_lines = count_lines(buffer_span(&totals.text), output->width) + 1;
    const size_t lines = output->height - size_min(output->height, last_lines);
    struct panel drawing = panel_of(board.text);
    if (output->height && words.text.size &&
        drawing.height + count_lines(buffer_span(&words.text), output->width) > lines) {
        buffer_add_span(&output->text, buffer_span(&words.text));
        print_last_screen(output, drawing, &sections, lines);
    } else {
        panels_print(&drawing, 1, output);
        buffer_add_span(&output->text, buffer_span(&words.text));
    }
    buffer_add_span(&output->text, buffer_span(&totals.text));
    buffer_free(&words.text);
    buffer_free(&totals.text);
    word_list_free(&sections.common);
    word_list_free(&sections.rarer);
}

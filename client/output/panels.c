#include "client/output/panels.h"

#include "common/base/utf8.h"

size_t panel_line_width(struct span line)
{
    size_t width = 0;
    for (; line.size; span_cut(&line, 'm'))
        width += utf8_width(span_cut(&line, '\033'));
    return width;
}

struct panel panel_of(struct buffer text)
{
    struct panel panel = {.text = text};
    for (struct span rest = buffer_span(&text); rest.size; panel.height++)
        panel.width = size_max(panel.width, panel_line_width(span_cut(&rest, '\n')));
    return panel;
}

void panels_print(struct panel *panels, size_t count, struct output *output)
{
    assert(count <= PANELS_MAX);
    struct span rests[PANELS_MAX] = {0};
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        rests[i] = buffer_span(&panels[i].text);
        height = size_max(height, panels[i].height);
    }
    while (height--) {
        for (size_t i = 0, pending = 0; i < count; i++) {
            struct span line = span_cut(&rests[i], '\n');
            output_spaces(output, line.size ? pending : 0);
            buffer_add_span(&output->text, line);
            pending =
                (line.size ? 0 : pending) + panels[i].width + PANEL_GAP - panel_line_width(line);
        }
        buffer_add_byte(&output->text, '\n');
    }
    while (count)
        buffer_free(&panels[--count].text);
}

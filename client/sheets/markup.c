#include "client/sheets/markup.h"

#include "common/base/utf8.h"

void markup_add_text(struct buffer *out, struct span text)
{
    struct buffer printable = {0};
    utf8_add_printable(&printable, text);
    for (size_t i = 0; i < printable.size; i++) {
        if (strchr("<>&", printable.data[i]))
            buffer_printf(out, "&#%d;", printable.data[i]);
        else
            buffer_add_byte(out, printable.data[i]);
    }
    buffer_free(&printable);
}

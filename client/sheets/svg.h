/* Pictures as SVG. They are made to print: dark on white, and clear without colour. */
#pragma once

#include "client/output/picture.h"

/* Appends an <svg> element for a page, which sets its size. A blocked cell is left as a gap. */
void svg_add_figure(struct buffer *out, const struct picture *picture);

/* Each of these writes a file, unless `path` is NULL. */
bool svg_save(const struct picture *picture, const char *path, struct error *error);
bool svg_save_reply(struct span lines, const char *path, struct error *error);

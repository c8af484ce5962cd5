/* A tray's tiles and dice as text, so that a later request can go on from them. */
#pragma once

#include "daemon/tray/tray.h"

void tray_save(const struct tray *tray, struct buffer *out);

/* Fails on text that is no state of this tray. */
bool tray_load(struct tray *tray, struct span text);

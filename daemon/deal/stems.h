/* Tells a word that is only another with an ending, in any language. */
#pragma once

#include "daemon/tray/tray.h"

/* Whether a word is one that counts, followed by at most `letters` more. It fills `forms`. */
bool stems_has_stem(const struct tray *tray, const struct word *word, size_t letters,
                    struct word_forms *forms);

/* Uploads the lists of --words and --tier, as a dictionary of the connection's own. */
#pragma once

#include "client/link/link.h"
#include "client/output/output.h"
#include "client/setup/options.h"

bool own_words_upload(const struct options *options, const char *name, struct link *link,
                      struct output *output, struct error *error);

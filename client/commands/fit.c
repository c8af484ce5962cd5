#include "client/commands/commands.h"

const struct command fit_command = {
    "fit", VERB_FIT, "", 0, NEEDS_WORDS, client_refuse_usage, "not built yet", ""};

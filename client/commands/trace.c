#include "client/commands/commands.h"

const struct command trace_command = {
    "trace", VERB_TRACE, "", 0, NEEDS_WORDS, client_refuse_usage, "not built yet", ""};

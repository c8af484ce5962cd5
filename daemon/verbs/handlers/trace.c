#include "daemon/verbs/handler.h"

static bool answer_trace(struct request *request)
{
    return FAIL(request->error, ERROR_BAD_VALUE, "trace is not built yet");
}

const struct handler trace_handler = {answer_trace, .lane = LANE_QUICK};

#include "daemon/verbs/handler.h"

static bool answer_fit(struct request *request)
{
    return FAIL(request->error, ERROR_BAD_VALUE, "fit is not built yet");
}

const struct handler fit_handler = {answer_fit, .lane = LANE_QUICK};

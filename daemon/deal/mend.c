#include "daemon/deal/mend.h"

#include "daemon/tray/shake.h"

enum { ROUNDS_MAX = 200 };

struct mending {
    struct tray *tray;
    struct random *random;
    size_t round;
};

static void mend_offence(const struct censor *censor, void *context)
{
    const struct mending *mending = context;
    const uint32_t cell = censor_pick_cell(censor, mending->tray->placed, mending->random);
    if (cell != NO_CELL)
        shake_cell(mending->tray, cell, mending->round, mending->random);
}

size_t mend_board(struct tray *tray, struct censor *censor, struct random *random)
{
    for (struct mending mending = {tray, random, 0}; mending.round < ROUNDS_MAX; mending.round++)
        if (censor_scan(censor, mend_offence, &mending) == 0)
            return 0;
    return censor_scan(censor, NULL, NULL);
}

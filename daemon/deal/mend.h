/* Makes a dealt board clean. Hardly any large board is so by chance, so it deals only one cell of
 * each offence again, until none is left. */
#pragma once

#include "daemon/tray/censor.h"

/* Leaves the cells of `placed` alone. Returns the number of offences that are left, which is above
 * 0 if the board could not be mended. */
size_t mend_board(struct tray *tray, struct censor *censor, struct random *random);

/* Catches a file's name where a board or a word belongs. A full stop is a blocked cell in one and
 * is left out of the other, so board.txt would be read without complaint. */
#pragma once

#include "client/setup/client.h"

/* Fails, naming `option`, if an argument is a file's name. A plain one such as "teas" could well be
 * meant as it is, and only gets a remark if there is such a file. */
bool file_names_refuse(struct client *client, const char *argument, const char *option);

/* Moved to daemon/tray/. */
#pragma once

#include "daemon/tray/random.h"

/* The release, and the revision of protocol.md that it speaks. */
#pragma once

#define BOGGLED_VERSION "0.2.0"
#define BOGGLED_PROTOCOL 1

/* What the fuzz targets share: a daemon without sockets or threads, and checks of what it says. */
#pragma once

#include "daemon/config/catalog.h"
#include "daemon/runtime/workspace.h"

/* Aborts, which libFuzzer reports with the input. Unlike assert, no flag turns it off. */
#define REQUIRE(condition) ((condition) ? (void)0 : fixture_fail(#condition, __FILE__, __LINE__))
void fixture_fail(const char *condition, const char *file, int line) __attribute__((noreturn));

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A copy with no room to spare, so that the sanitizer sees a read past its end. */
struct buffer fixture_copy(const uint8_t *data, size_t size);

/* Requires a code, and a message that is one printable line. */
void fixture_check_error(const struct error *error);

/* A few dozen words in three alphabets. The caller frees it. */
struct dictionary *fixture_dictionary(bool folds_accents);

/* A catalog with tight limits, which takes the dictionaries and names them d0, d1 and so on. */
struct catalog *fixture_catalog(struct dictionary **dictionaries, size_t count);

/* The one workspace, reset, with little time and memory. */
struct workspace *fixture_workspace(bool is_portable);

/* Serves `requests` as one connection of an ordinary user, `chunk` bytes to a read. Requires
 * printable replies, one for each line that is not blank. */
void fixture_serve(struct catalog *catalog, struct span requests, size_t chunk);

/* Asks every kind of question of a dictionary, and frees it. */
void fixture_exercise(struct dictionary *dictionary);

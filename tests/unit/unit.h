/* cmocka, and what most unit tests need beside it. */
#pragma once

#include "common/rules/rules.h"
#include "daemon/dictionary/compile.h"
#include "daemon/runtime/workspace.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

/* cmocka does not tell the analyzer that a failed check ends the test. */
#ifdef __clang_analyzer__
#undef fail
#undef assert_true
#undef assert_non_null
#define fail() abort()
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true(pointer)
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

/* These fail the test, showing both texts. */
void expect_text(struct span text, const char *expected);
void expect_message(const struct error *error, const char *part);

/* Sets rule keys that are written as on the wire. */
void apply_keys(struct rules *rules, const char *keys);

/* Starts a workspace with no limits. All of them share one pool of scratch, as in the daemon. */
void start_workspace(struct workspace *workspace);

/* Compiles words and bans that are separated by commas. */
struct dictionary *compile_words(struct folding folding, const char *words, const char *bans);

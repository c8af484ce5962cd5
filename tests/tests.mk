# Testing and linting. Each kind of test adds its own targets in its own folder.

.PHONY: test test-system test-address test-thread lint lint-sources format

test: test-unit test-system ## run every test

# TESTS picks files or tests, as in: make test-system TESTS=test_faults
test-system: all completions $(BUILD)/tests/reference ## run the tests that use the real programs and socket
	BOGGLED_BUILD=$(abspath $(BUILD)) BOGGLED_SANITIZER=$(SANITIZER) tests/system/run $(TESTS)

sanitized = $(MAKE) BUILD=$(BUILD)/$(1) SANITIZER=$(1) \
	CFLAGS='-O1 -g -fno-omit-frame-pointer -fsanitize=$(2) -fno-sanitize-recover=all'
comma = ,

# The files that are left out check only scripts and the names of options.
ADDRESS_TESTS = $(filter-out test_completion test_includes test_runner, \
	$(basename $(notdir $(wildcard tests/system/test_*.py))))

test-address: ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	+$(call sanitized,address,address$(comma)undefined) test TESTS='$(or $(TESTS),$(ADDRESS_TESTS))'

# These have several connections, workers or reloads at once, or a search that workers share.
THREAD_TESTS = test_activation test_cache test_capacity test_cli test_client_cases.Optimizing \
	test_faults test_games test_limits test_monitoring test_protocol test_prove.EveryBoard \
	test_prove.Command test_reload test_session test_shares

test-thread: ## run the system tests that use threads under ThreadSanitizer
	+$(call sanitized,thread,thread) test-system TESTS='$(or $(TESTS),$(THREAD_TESTS))'

# Tables, which are named *.def, are laid out by hand.
C_FILES = $(shell find common daemon client packaging tests docs -name '*.[ch]' -o -name '*.inc' \
	| sort)
SCRIPTS = $(shell grep -rlE '^#!/(usr/)?bin/(env )?(ba)?sh|^# shellcheck shell' \
	.ci scripts tests docs packaging debian)
PYTHON_FILES = $(sort $(shell find .ci scripts tests docs packaging -name '*.py') \
	$(shell grep -rlIE '^#!/usr/bin/(env )?python' .ci scripts tests docs packaging))

# At its default of 225,000 steps for each function, the analyzer takes five times as long.
ANALYZER_FLAGS = -Xclang -analyzer-config -Xclang max-nodes=30000

lint: lint-sources ## check includes, formatting, warnings, clang-tidy, shellcheck and flake8
	+$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all

# CI needs only this, since its own build has -Werror.
lint-sources:
	scripts/check-includes
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $$(nproc) -I FILE \
		clang-tidy --quiet FILE -- $(BASE_FLAGS) $(LIBRARY_FLAGS) $(AVX512_FLAGS) $(ANALYZER_FLAGS)
	shellcheck $(SCRIPTS)
	flake8 $(PYTHON_FILES)

format: ## format the C files
	clang-format -i $(C_FILES)

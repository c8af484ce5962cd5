# The tests that hold this build to the release. Every build, the sanitizers' too, shares one copy.

.PHONY: test-release

RELEASE_BUILD = build/release/build

$(RELEASE_BUILD): | $(filter deps,$(MAKECMDGOALS))
	@scripts/build-release

# TESTS picks among these only when they are asked for by name: make test-release TESTS=test_rolls
test-release: all $(RELEASE_BUILD) ## compare the programs with those of the release
	BOGGLED_BUILD=$(abspath $(BUILD)) BOGGLED_SANITIZER=$(SANITIZER) tests/release/run \
		$(if $(filter test-release,$(MAKECMDGOALS)),$(TESTS))

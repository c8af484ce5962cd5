.PHONY: test-install

# A build of its own, since another PREFIX means another daemon.
test-install: ## check the units, make install and the package, in a scratch directory
	+MAKE='$(MAKE)' tests/install/run $(abspath $(BUILD))/install

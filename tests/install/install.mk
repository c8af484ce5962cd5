.PHONY: test-install

# A build of its own, since another PREFIX means another daemon. It starts from a copy of this one's
# objects, so only those that name a folder are compiled again.
test-install: all ## check the units, make install and the package, in a scratch directory
	rm -rf $(BUILD)/install
	mkdir $(BUILD)/install
	cp -pR $(addprefix $(BUILD)/,common daemon client) $(BUILD)/install
	+MAKE='$(MAKE)' tests/install/run $(abspath $(BUILD))/install

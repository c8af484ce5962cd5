# libFuzzer targets for everything that reads untrusted bytes. To repeat a finding, give its file to
# the target: build/fuzz/fuzz-request build/fuzz/findings/request-crash-...

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 10
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=fuzzer-no-link,address,undefined \
	-fno-sanitize-recover=all
FUZZ_RUNS = $(addprefix fuzz-,request board wordlist yaml trie)

.PHONY: fuzz fuzz-build $(FUZZ_RUNS)

fuzz: $(FUZZ_RUNS) ## fuzz each reader for FUZZ_SECONDS; fuzz-request and so on pick one

fuzz-build:
	+$(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' \
		$(addprefix $(FUZZ_BUILD)/,$(FUZZ_RUNS) trie-seeds)

$(FUZZ_RUNS): FUZZ_SEEDS = tests/fuzz/seeds/$*
fuzz-trie: FUZZ_SEEDS = $(FUZZ_BUILD)/trie-seeds
$(FUZZ_RUNS): fuzz-%: fuzz-build
	@mkdir -p $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/findings
	$(FUZZ_BUILD)/$@ -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=30 -verbosity=0 \
		-len_control=0 -print_final_stats=1 -dict=tests/fuzz/tokens/$*.dict \
		-artifact_prefix=$(FUZZ_BUILD)/findings/$*- $(FUZZ_BUILD)/corpus/$* $(FUZZ_SEEDS)

# The rest is for the make that fuzz-build starts.
$(addprefix $(BUILD)/,$(FUZZ_RUNS)): $(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o \
		$(BUILD)/tests/fuzz/fixture.o $(addprefix $(BUILD)/lib,client.a daemon.a common.a)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(DAEMON_LIBS)

$(BUILD)/trie-seeds: $(wildcard tests/fuzz/seeds/wordlist/*) $(BUILD)/boggled
	rm -rf $@ && mkdir $@
	for list in tests/fuzz/seeds/wordlist/*; do \
		$(BUILD)/boggled compile $$list -o $@/$${list##*/} && \
		$(BUILD)/boggled compile $$list --fold-accents --keep-letters ñ -o $@/$${list##*/}-folded && \
		$(BUILD)/boggled compile $$list --fold-letters ä:ae,j:i -o $@/$${list##*/}-format-2 && \
		$(BUILD)/boggled compile $$list --tier $$list:2 --tier $$list:5 -o $@/$${list##*/}-tiers \
		|| exit; \
	done

# The benchmark. `tests/bench/bench.py --help` explains the variables.

.PHONY: bench bench-sweep

BENCH_TOOLS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

# CFLAGS is left out, so that the yardstick is the same in every build.
$(BENCH_TOOLS): $(BUILD)/%: %.c tests/bench/tool.h
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) $(WARNINGS) -O3 -o $@ $<

# The build's messages go to standard error, which leaves standard output to the table.
bench: ## measure speed and memory; takes WORDS, ROWS, ROUNDS, PEER, CHART, PLAIN and OTHER
	+@$(MAKE) -s --no-print-directory all $(BENCH_TOOLS) $(BUILD)/tests/reference >&2
	@tests/bench/bench.py --build $(BUILD) --tools $(BUILD) \
		$${PLAIN:+--plain} $${WORDS:+--words "$$WORDS"} $${ROWS:+--rows "$$ROWS"} \
		$${ROUNDS:+--rounds "$$ROUNDS"} $${PEER:+--peer "$$PEER"} $${CHART:+--chart "$$CHART"} \
		$${OTHER:+--other "$$OTHER"}

bench-sweep: ## list the slowest of many random requests; takes WORDS, SEED, COUNT, TOP, TIMEOUT and CASE
	+@$(MAKE) -s --no-print-directory all $(BENCH_TOOLS) >&2
	@tests/bench/sweep.py --build $(BUILD) --tools $(BUILD) $${WORDS:+--words "$$WORDS"} \
		$${SEED:+--seed "$$SEED"} $${COUNT:+--count "$$COUNT"} $${TOP:+--top "$$TOP"} \
		$${TIMEOUT:+--timeout "$$TIMEOUT"} $${CASE:+--case "$$CASE"}

# The plain solver that the tests and the benchmarks compare with. Its objects stand apart because
# the program takes the name that their folder would have.

REFERENCE_SOLVER = $(BUILD)/tests/reference-objects/reference.o

$(BUILD)/tests/reference: $(BUILD)/tests/reference-objects/main.o $(REFERENCE_SOLVER) \
		$(BUILD)/libdaemon.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(DAEMON_LIBS)

$(BUILD)/tests/reference-objects/%.o: tests/reference/%.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

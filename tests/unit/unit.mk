# Each tests/unit/test_*.c is a cmocka program. They run from the top of the repository.

.PHONY: test-unit

UNIT_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
UNIT_SUPPORT = $(call objects,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

test-unit: $(UNIT_PROGRAMS) ## run the unit and property tests
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

$(UNIT_PROGRAMS): %: %.o $(UNIT_SUPPORT) $(BUILD)/tests/reference-objects/reference.o \
		$(BUILD)/libclient.a $(BUILD)/libdaemon.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(DAEMON_LIBS) $(call libraries,cmocka)

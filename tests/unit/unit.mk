# Each tests/unit/test_*.c is a cmocka program. They run side by side, from the top of the repository.

.PHONY: test-unit

UNIT_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
UNIT_SUPPORT = $(call objects,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

test-unit: $(UNIT_PROGRAMS) ## run the unit and property tests
	@printf '%s\n' $^ | xargs -P $$(nproc) -n 1 \
		sh -c '$$0 >$$0.log 2>&1; status=$$?; cat $$0.log; test $$status = 0'

$(UNIT_PROGRAMS): %: %.o $(UNIT_SUPPORT) $(BUILD)/tests/reference-objects/reference.o \
		$(BUILD)/libclient.a $(BUILD)/libdaemon.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(DAEMON_LIBS) $(call libraries,cmocka)

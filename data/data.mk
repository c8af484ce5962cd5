# What the build makes from word lists.

OFFENSIVE = data/offensive-en.txt scripts/offensive-words

$(BUILD)/data/offensive.txt: $(OFFENSIVE)
	@mkdir -p $(@D)
	$(call step,GEN)scripts/offensive-words slurs crude > $@

$(BUILD)/data/offensive.c: $(BUILD)/data/offensive.txt
	$(call step,GEN){ echo '#include <stddef.h>'; \
		echo 'const char offensive_text[] ='; sed 's/.*/"&\\n"/' $<; echo ';'; \
		echo 'const size_t offensive_text_size = sizeof offensive_text - 1;'; } > $@

$(BUILD)/data/offensive.o: $(BUILD)/data/offensive.c | $(filter deps,$(MAKECMDGOALS))
	$(COMPILE) -c -o $@ $<

$(BUILD)/libcommon.a: $(BUILD)/data/offensive.o

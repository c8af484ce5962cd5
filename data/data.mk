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

# The default dictionary. Only `all` asks for it, so the fuzzers and unit tests do without.
SCOWL ?= /usr/share/dict/scowl
SCOWL_COPYRIGHT ?= /usr/share/doc/scowl/copyright
SYSTEM_WORDS ?= /usr/share/dict/words

# It is made again when its lists come, go or change, which their own times would not show.
$(BUILD)/data/en.inputs: FORCE | $(filter deps,$(MAKECMDGOALS))
	$(call remember,$(shell stat -Lc %s:%Y $(SCOWL)/english-words.* $(SYSTEM_WORDS) 2>/dev/null))

# Of the daemon, only the code that reads and compiles lists bears on the result.
COMPILER_OBJECTS = $(call objects,$(filter common/text/% daemon/dictionary/%,$(SOURCES)))

$(BUILD)/data/en.trie: scripts/build-english $(OFFENSIVE) $(BUILD)/data/en.inputs \
		$(COMPILER_OBJECTS) | $(BUILD)/boggled
	$(call step,GEN)SCOWL='$(SCOWL)' SCOWL_COPYRIGHT='$(SCOWL_COPYRIGHT)' \
		SYSTEM_WORDS='$(SYSTEM_WORDS)' scripts/build-english $(BUILD)/boggled $(@D)

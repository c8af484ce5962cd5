# `make help` lists the targets. CC, CPPFLAGS, CFLAGS and LDFLAGS are honoured.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PREFIX ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr,$(PREFIX)),/etc,$(PREFIX)/etc)
DATADIR ?= $(PREFIX)/share/boggled

# This looks for libraries only when a recipe runs, so that `make deps all` works in one go.
libraries = $(shell $(PKG_CONFIG) --libs $(1))
COMMON_PACKAGES = yaml-0.1 libutf8proc jansson
DAEMON_PACKAGES = $(COMMON_PACKAGES) libevent_core libxxhash
LIBRARY_FLAGS = $(shell $(PKG_CONFIG) --cflags $(DAEMON_PACKAGES) $(SYSTEMD_PACKAGE)) \
	$(if $(SYSTEMD_PACKAGE),-DHAVE_SYSTEMD)

# Without libsystemd, or with SYSTEMD=no, the daemon builds but cannot run from the units.
SYSTEMD ?= $(shell $(PKG_CONFIG) --exists libsystemd && echo yes)
SYSTEMD_PACKAGE = $(if $(filter yes,$(SYSTEMD)),libsystemd)

# Each step prints a short line, or with V=1 its command.
step = $(if $(filter 1,$(V)),,@printf '  %-5s %s\n' $(1) $(patsubst $(BUILD)/%,%,$@);)

# Keeps a text in the target, whose time changes only when the text does.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2
BASE_FLAGS = -std=gnu11 -D_GNU_SOURCE -I. -pthread
# libcsv has no pkg-config file.
COMMON_LIBS = $(call libraries,$(COMMON_PACKAGES)) -lcsv
DAEMON_LIBS = $(call libraries,$(DAEMON_PACKAGES) $(SYSTEMD_PACKAGE)) -lcsv
COMPILE = $(call step,CC)$(CC) $(BASE_FLAGS) $(LIBRARY_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(call step,LINK)$(CC) -pthread $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
sources = $(sort $(shell find $(1) -name '*.c'))
COMMON_SOURCES := $(call sources,common)
DAEMON_SOURCES := $(call sources,daemon)
PLAY_SOURCES := $(call sources,client/play)
CLIENT_SOURCES := $(filter-out $(PLAY_SOURCES),$(call sources,client))
SOURCES = $(COMMON_SOURCES) $(DAEMON_SOURCES) $(CLIENT_SOURCES) $(PLAY_SOURCES)
PROGRAMS = $(BUILD)/boggled $(BUILD)/bogglectl $(BUILD)/bogglectl-play

.PHONY: all deps demo clean help
.DELETE_ON_ERROR:

all: $(PROGRAMS) $(BUILD)/data/en.trie ## build the programs and the dictionary

# Everything but main, for the programs and their tests to link.
$(BUILD)/libcommon.a: $(call objects,$(COMMON_SOURCES))
$(BUILD)/libdaemon.a: $(call objects,$(filter-out daemon/main.c,$(DAEMON_SOURCES)))
$(BUILD)/libclient.a: $(call objects,$(filter-out client/main.c,$(CLIENT_SOURCES)))
$(BUILD)/%.a:
	$(call step,AR)rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/boggled: $(BUILD)/daemon/main.o $(BUILD)/libdaemon.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(DAEMON_LIBS)

$(BUILD)/bogglectl: $(BUILD)/client/main.o $(BUILD)/libclient.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(COMMON_LIBS)

$(BUILD)/bogglectl-play: $(call objects,$(PLAY_SOURCES)) $(BUILD)/libclient.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(COMMON_LIBS) $(call libraries,ncursesw)

$(BUILD)/%.o: %.c | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(COMPILE) $(FILE_FLAGS) -MMD -MP -c -o $@ $<

# Only these files may use vector extensions, and each runs only where the processor has them.
on_x86 = $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),$(1))
AVX2_FLAGS = $(call on_x86,-mavx2 -mbmi -mbmi2 -mpopcnt)
AVX512_FLAGS = $(AVX2_FLAGS) $(call on_x86,-mavx512f -mavx512bw -mavx512cd)
$(BUILD)/%_avx2.o: FILE_FLAGS = $(AVX2_FLAGS) $(KERNEL_FLAGS)
$(BUILD)/%_avx512.o: FILE_FLAGS = $(AVX512_FLAGS)
# Loops in these gain from being vectorized, and from having tests moved out of them.
$(BUILD)/%_portable.o: FILE_FLAGS = $(HOT_FLAGS) $(KERNEL_FLAGS)
$(BUILD)/daemon/dictionary/load.o: FILE_FLAGS = $(HOT_FLAGS)
$(BUILD)/daemon/proof/%.o: FILE_FLAGS = $(HOT_FLAGS)
# Gathering a few values into a vector, to store them at once, slows the kernels.
KERNEL_FLAGS = -fno-tree-slp-vectorize
HOT_FLAGS = $(if $(filter -O2,$(CFLAGS)),-O3)
$(BUILD)/daemon/config/config_load.o: FILE_FLAGS = -DSYSTEM_CONFIG='"$(SYSCONFDIR)/boggled/boggled.yaml"'
$(BUILD)/daemon/config/english.o: FILE_FLAGS = -DDATA_DIRECTORY='"$(DATADIR)"'

# They are built again when those places change, as for `make install PREFIX=/usr`.
$(BUILD)/daemon/config/config_load.o $(BUILD)/daemon/config/english.o: $(BUILD)/places
$(BUILD)/places: FORCE
	$(call remember,$(SYSCONFDIR) $(DATADIR))
FORCE:

deps: ## install what the build and the tests need, on Debian or Ubuntu
	@scripts/install-packages build test

demo: all ## solve a board
	$(BUILD)/bogglectl --format text solve pers/latg/sine/ters --max-tier 1 --top 40

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /\t/' | expand -t 16

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES)) $(wildcard $(BUILD)/tests/*/*.d)
include data/data.mk $(wildcard tests/*.mk tests/*/*.mk packaging/*.mk)

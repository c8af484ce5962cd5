# Installing, and the Debian package. The Makefile sets PREFIX, SYSCONFDIR and DATADIR.

BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/boggled
UNITDIR ?= $(PREFIX)/lib/systemd/system
# Under ~/.local, systemd looks in share and not in lib.
USERUNITDIR ?= $(PREFIX)/$(if $(filter /usr /usr/local,$(PREFIX)),lib,share)/systemd/user
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions

MANUALS = $(patsubst docs/man/%.scd,$(BUILD)/man/%,$(wildcard docs/man/*.scd))
COMPLETIONS = $(patsubst packaging/%,$(BUILD)/%,$(wildcard packaging/completions/*sh))
PAGES = README.md $(wildcard CHANGELOG.md) protocol.md $(wildcard docs/*.md docs/images/* \
	docs/examples/*.* docs/man/*.scd)
CONFIGURATION = $(DESTDIR)$(SYSCONFDIR)/boggled/boggled.yaml

# SOURCE:TARGET for each file, so that install and uninstall cannot differ.
into = $(foreach file,$(2),$(file):$(1)/$(notdir $(file)))
INSTALLED_PROGRAMS = $(call into,$(BINDIR),$(PROGRAMS))
INSTALLED_TEXTS = \
	$(foreach n,1 5 7 8,$(call into,$(MANDIR)/man$(n),$(filter %.$(n),$(MANUALS)))) \
	$(call into,$(UNITDIR),systemd/boggled.service systemd/boggled.socket) \
	$(call into,$(USERUNITDIR),systemd/user/boggled.service systemd/user/boggled.socket) \
	$(foreach name,boggled bogglectl, \
		$(BUILD)/completions/$(name).bash:$(BASHDIR)/$(name) \
		$(BUILD)/completions/$(name).zsh:$(ZSHDIR)/_$(name))
# They keep their paths, since they link to each other.
INSTALLED_PAGES = $(foreach file,$(PAGES),$(file):$(DOCDIR)/$(file))
INSTALLED_DATA = $(call into,$(DATADIR),data/offensive-en.txt)
ENGLISH = $(BUILD)/data/en.trie $(BUILD)/data/en.copyright
INSTALLED = $(INSTALLED_PROGRAMS) $(INSTALLED_DATA) $(INSTALLED_TEXTS) $(INSTALLED_PAGES) \
	$(call into,$(DATADIR),$(ENGLISH))
source_of = $(firstword $(subst :, ,$(1)))
target_of = '$(DESTDIR)$(lastword $(subst :, ,$(1)))'

define install_program
install -D -m 755 $(call source_of,$(1)) $(call target_of,$(1))

endef

define install_page
install -D -m $(if $(filter %.py %.sh,$(1)),755,644) $(call source_of,$(1)) $(call target_of,$(1))

endef

# Units and manuals are written for PREFIX=/usr.
define install_text
install -D -m 644 $(call source_of,$(1)) $(call target_of,$(1))
@sed -i 's|/etc/boggled/|$(SYSCONFDIR)/boggled/|; s|=/usr/bin/|=$(BINDIR)/|; \
	s|/usr/share/boggled/|$(DATADIR)/|' $(call target_of,$(1))

endef

check_prefix = $(if $(filter-out /%,$(BINDIR) $(SYSCONFDIR) $(DATADIR)), \
	$(error PREFIX, SYSCONFDIR and DATADIR must start with / and hold no spaces))

.PHONY: completions man install uninstall deb

man: $(MANUALS) ## build the manual pages

$(BUILD)/man/%: docs/man/%.scd | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(call step,MAN)scdoc < $< > $@

completions: $(COMPLETIONS) ## build the completion scripts for bash and zsh

$(BUILD)/completions/generate: $(BUILD)/packaging/completions/generate.o $(BUILD)/libclient.a \
		$(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS)

$(COMPLETIONS): $(BUILD)/%: packaging/% $(BUILD)/completions/generate
	$(call step,GEN)$(BUILD)/completions/generate < $< > $@

-include $(BUILD)/packaging/completions/generate.d

install: all man completions ## install under PREFIX (/usr/local) and DESTDIR
	$(check_prefix)
	$(foreach pair,$(INSTALLED_PROGRAMS),$(call install_program,$(pair)))
	$(foreach pair,$(INSTALLED_TEXTS),$(call install_text,$(pair)))
	$(foreach pair,$(INSTALLED_DATA) $(INSTALLED_PAGES),$(call install_page,$(pair)))
	test ! -e $(BUILD)/data/en.trie || install -m 644 $(ENGLISH) '$(DESTDIR)$(DATADIR)'
	test -e '$(CONFIGURATION)' || test -L '$(CONFIGURATION)' || \
		install -D -m 644 packaging/boggled.yaml '$(CONFIGURATION)'

uninstall: ## remove what was installed, except the configuration
	$(check_prefix)
	rm -f $(foreach pair,$(INSTALLED),$(call target_of,$(pair)))

# dpkg-buildpackage writes in the source tree and its parent, so it gets a copy. It also gets an
# environment without this make's variables.
deb: ## build a Debian package in build/deb
	rm -rf $(BUILD)/deb
	mkdir -p $(BUILD)/deb/source
	cp -R Makefile *.md client common daemon data debian docs packaging \
		scripts systemd $(BUILD)/deb/source
	cd $(BUILD)/deb/source && env -i PATH="$$PATH" DEB_BUILD_OPTIONS="$$DEB_BUILD_OPTIONS" \
		dpkg-buildpackage --build=binary --no-sign
	rm -rf $(BUILD)/deb/source
	@ls $(BUILD)/deb/boggled_*.deb

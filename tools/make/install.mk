# Installing, and the Debian package.

PREFIX ?= /usr/local
INSTALLED_BINARIES := $(LIBRARIES) $(addprefix $(BUILD)/bin/,$(TOOLS))

# Passed in the environment, so that a path may hold spaces.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

.PHONY: install uninstall deb
install: $(INSTALLED_BINARIES) ## install the libraries, headers and tools; takes PREFIX and DESTDIR
	@tools/install/install $(BUILD) $(VERSION)

uninstall: ## remove what `make install` put under PREFIX
	@tools/install/uninstall

deb: $(INSTALLED_BINARIES) | packages ## build a Debian package into build/
	@tools/install/make-deb $(BUILD) $(VERSION)

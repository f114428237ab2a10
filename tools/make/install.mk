# Installing, and the Debian package.

PREFIX ?= /usr/local
TOOL_PROGRAMS := $(addprefix $(BUILD)/bin/,$(TOOLS))
MANUAL_PAGES := $(patsubst %,$(BUILD)/man/%.1,$(TOOLS) l3d-new)

# A tool's manual page is its --help, whose first line says what it is for.
$(BUILD)/man/%.1: $$(or $$(wildcard tools/$$*/$$*),$(BUILD)/bin/$$*) | packages
	@mkdir -p $(@D)
	@help2man --no-info --version-string=$(VERSION) --source="l3d $(VERSION)" --include=tools/install/see-also.h2m \
	  --name="$$($< --help | sed 's/\.\( .*\)\?$$//; s/^./\l&/; q')" $< -o $@

# Passed in the environment, so that a path may hold spaces.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
install deb: export VERSION := $(VERSION)
install deb: export LIBRARIES := $(LIBRARIES)
install deb: export TOOL_PROGRAMS := $(TOOL_PROGRAMS)
install deb: export MANUAL_PAGES := $(MANUAL_PAGES)

.PHONY: install uninstall deb
install: $(LIBRARIES) $(TOOL_PROGRAMS) $(MANUAL_PAGES) ## install the libraries, tools and docs; takes PREFIX and DESTDIR
	@tools/install/install

uninstall: ## remove what `make install` put under PREFIX
	@tools/install/uninstall

deb: $(LIBRARIES) $(TOOL_PROGRAMS) $(MANUAL_PAGES) | packages ## build a Debian package into build/
	@tools/install/make-deb $(BUILD)

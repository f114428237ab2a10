# Each folder in apps/, and each tools/l3d-* folder of C++, is one program in build/bin.

APPS := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard apps/*/*.cc)))))
TOOLS := $(filter $(notdir $(patsubst %/,%,$(dir $(wildcard tools/*/*.cc)))),l3d-render l3d-view)
PROGRAMS := $(addprefix $(BUILD)/bin/,$(APPS) $(TOOLS))

# $(1): the libraries that the program needs besides libl3d. The Debian package keeps GCC's own in lib/l3d.
define link_program
@mkdir -p $(@D)
@echo "  link    $@"
@$(CXX) $(LDFLAGS) $(filter %.o,$^) -L$(BUILD)/lib -Wl,--as-needed,-rpath,'$$ORIGIN/../lib:$$ORIGIN/../lib/l3d' \
  $(1) -ll3d -o $@
endef

$(addprefix $(BUILD)/bin/,$(APPS)): $(BUILD)/bin/%: $$(call objects_of,$$(call sources_in,apps/$$*)) | $(CORE)
	$(call link_program)

$(addprefix $(BUILD)/bin/,$(TOOLS)): $(BUILD)/bin/%: $$(call objects_of,$$(call sources_in,tools/$$*)) | $(IO)
	$(call link_program,-ll3d-io)

APP ?= flythrough

.PHONY: run
run: | $(if $(findstring opengl,$(ARGS)),$(OPENGL))
run: $(addprefix $(BUILD)/bin/,$(filter $(APP),$(APPS))) ## build and open a demo; APP=drawdot ARGS=--help runs another
ifeq ($(filter $(APP),$(APPS)),)
	$(error There is no app "$(APP)". The apps are: $(APPS))
else ifneq ($(DISPLAY),)
	@$< $(ARGS)
else
	@$< --screen offscreen --frames 60 --screenshot $(BUILD)/$(APP).png $(ARGS)
	@echo "There is no display, so $(APP) drew offscreen. Its picture is $(abspath $(BUILD)/$(APP).png)"
endif

# The book's terminal screen, as a plugin for any app.
TERMINAL_PLUGIN := $(BUILD)/lib/l3d-terminal.so
all: $(TERMINAL_PLUGIN)

$(TERMINAL_PLUGIN): $(patsubst %.cc,$(BUILD)/obj/%.o,$(wildcard apps/extending/terminal_*.cc)) | $(CORE)
	$(call link_program,-shared)

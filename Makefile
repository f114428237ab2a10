# One non-recursive build. Each file under tools/make holds one group of rules; `make help` lists the targets.

MAKEFLAGS += $(if $(filter 0,$(MAKELEVEL)),--jobs=$(shell nproc)) --no-builtin-rules
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

VERSION := 0.2.0
BUILD ?= build

include tools/make/packages.mk
include tools/make/compiler.mk
include tools/make/compile.mk
include tools/make/libraries.mk
include tools/make/opengl.mk
include tools/make/programs.mk
include tools/make/tests.mk
include tools/make/bench.mk
include tools/make/conformance.mk
include tools/make/fuzz.mk
include tools/make/book.mk
include tools/make/lint.mk
include tools/make/install.mk

.PHONY: all clean help
all: $(LIBRARIES) $(PROGRAMS) ## build the libraries, apps and tools into build/

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets and the apps
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile tools/make/*.mk | awk -F'|' '{printf "  make %-12s %s\n", $$1, $$2}'
	@echo; echo "Apps: $(APPS)" | fold -s

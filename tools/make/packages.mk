# Some goals first install the Debian packages that they lack. Plain `make` installs nothing.

INSTALL_PACKAGES ?= yes

# For each such goal, its jobs in tools/packages.txt.
JOBS_OF_run := build $(findstring opengl,$(ARGS))
JOBS_OF_test := test opengl
JOBS_OF_bench := bench opengl
JOBS_OF_performance := bench opengl
JOBS_OF_book := book
JOBS_OF_format := lint
JOBS_OF_tidy := lint bench opengl
JOBS_OF_conformance := conformance
JOBS_OF_fuzz := fuzz
JOBS_OF_deb := deb opengl
JOBS := $(sort $(foreach goal,$(MAKECMDGOALS),$(JOBS_OF_$(goal))))

.PHONY: packages
packages:
	@$(if $(JOBS),INSTALL_PACKAGES=$(INSTALL_PACKAGES) tools/scripts/install-packages $(JOBS))

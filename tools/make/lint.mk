# Formatting and static checks. FOLDERS="lib/l3d/math tests/math" narrows them.

FOLDERS ?= $(wildcard lib apps tests tools)
LINT_FILES = $(shell find $(FOLDERS) -name '*.cc' -o -name '*.h')
PUBLIC_HEADERS := $(wildcard lib/l3d/*.h lib/l3d/*/*.h)

.PHONY: format check-format tidy check-headers check-includes check-scripts check-top-level
format: | packages ## format the C++ files; FOLDERS=lib/l3d/math does only those
	@clang-format-22 -i $(LINT_FILES)

check-format:
	@clang-format-22 --dry-run -Werror $(LINT_FILES)

tidy: $(patsubst %.cc,tidy/%,$(call units_of,$(call sources_in,$(FOLDERS:/=)))) ## run clang-tidy; takes FOLDERS too

# Each kernel is written once, so one SIMD level shows all of it.
TIDY_FLAGS = $(STANDARD) $(GCC_HEADERS) -w -fno-caret-diagnostics $(DEFINES) $(INCLUDES) $(BENCH_INCLUDES) \
  -DBOOST_TEST_DYN_LINK -DHWY_COMPILE_ONLY_STATIC

# Boost 1.74 counts past the ends of enumerations, which clang refuses. Nothing reads those values.
TIDY_FLAGS += -DBOOST_MPL_AUX_STATIC_CAST_HPP_INCLUDED '-DBOOST_MPL_AUX_STATIC_CAST(T, x)=T(__is_enum(T) ? 0 : (x))'

TIDY_HEADERS := $(BUILD)/tidy/standard_headers.pch

$(TIDY_HEADERS): tools/make/standard_headers.h | packages
	$(call precompile,clang++-22 $(TIDY_FLAGS) -fpch-instantiate-templates)

tidy/%: $(TIDY_HEADERS)
	@echo "  tidy    $(*:/folder=)"
	@clang-tidy-22 --quiet $(lastword $(call sources_of_unit,$*)) -- $(call include_all_but_last,$(call sources_of_unit,$*)) \
	  $(TIDY_FLAGS) -include-pch $(TIDY_HEADERS)

# A user's build has nothing on its include path but lib/.
check-headers: $(addprefix alone/,$(PUBLIC_HEADERS))
alone/%:
	@echo '#include <$(*:lib/%=%)>' | $(CXX) $(STANDARD) $(WARNINGS) -Wpedantic -Ilib -fsyntax-only -x c++ -

check-includes:
	@python3 tools/scripts/check_includes.py

check-scripts:
	@mypy --strict --cache-dir $(BUILD)/mypy $$(find tools tests -name '*.py')
	@shellcheck -x $$(grep -rlE '^#!/usr/bin/env bash' tools tests .ci)

check-top-level:
	@! git ls-files --cached --others --exclude-standard | cut -d/ -f1 | sort -u | \
	  grep -vxE 'lib|apps|tests|tools|docs|Makefile|README\.md|\..*' | sed 's/$$/ does not belong at the top level/' | grep .

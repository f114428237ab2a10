# Each folder in tests/ is one Boost.Test program in build/tests; tests/support is linked into all of them.

SUITES := $(filter-out support,$(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/*.cc))))))
TEST_SUPPORT := $(call objects_of,$(call sources_in,tests/support))
TEST_HEADERS := $(BUILD)/obj/tests/support/precompiled.h

TEST_LIBS := -lboost_unit_test_framework -lhwy

# Suites that need more than libl3d say so here.
$(BUILD)/tests/io: TEST_LIBS += -ll3d-io
$(BUILD)/tests/io: | $(IO)
$(BUILD)/tests/x11: | $(BUILD)/bin/drawdot

# Tests compile much sooner unoptimized, and their time is spent in the library.
TEST_COMPILE = $(COMPILE) -O0 -DBOOST_TEST_DYN_LINK

$(TEST_HEADERS).gch: tests/support/precompiled.h | packages
	$(call precompile,$(TEST_COMPILE))

$(BUILD)/obj/tests/%.o: $$(call sources_of_unit,tests/$$*) $(TEST_HEADERS).gch
	$(call compile_unit,$(TEST_COMPILE),$(TEST_HEADERS),tests/$*)

$(addprefix $(BUILD)/tests/,$(SUITES)): $(BUILD)/tests/%: \
    $$(call objects_of,$$(call sources_in,tests/$$*)) $(TEST_SUPPORT) | $(CORE)
	$(call link_program,$(TEST_LIBS))

.PHONY: test $(addprefix test-,$(SUITES))
test: $(addprefix test-,$(SUITES)) ## build and run the tests; `make test-math` runs one suite

$(addprefix test-,$(SUITES)): test-%: $(BUILD)/tests/%
	@$< --report_level=short --color_output=no

# Each folder in tests/ is one Boost.Test program in build/tests; tests/support is linked into all of them.

SUITES := $(filter-out support,$(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/*.cc))))))
TEST_SUPPORT := $(call objects_of,$(call sources_in,tests/support))
TEST_HEADERS := $(BUILD)/obj/tests/support/precompiled.h

TEST_LIBS := -lboost_unit_test_framework -lhwy

# Suites that need more than libl3d say so here.
$(BUILD)/tests/io: TEST_LIBS += -ll3d-io -lmeshoptimizer
$(BUILD)/tests/io: | $(IO) $(BUILD)/bin/l3d-render $(BUILD)/bin/l3d-view
$(BUILD)/tests/app: $(BUILD)/obj/apps/bricks/game.o | $(TERMINAL_PLUGIN)
$(BUILD)/tests/dungeon: $(patsubst %.cc,$(BUILD)/obj/%.o,$(filter-out %/main.cc,$(call sources_in,apps/dungeon)))
$(BUILD)/tests/x11: | $(BUILD)/bin/drawdot

# Tests compile much sooner unoptimized, and their time is spent in the library.
TEST_COMPILE = $(COMPILE) -O0 -DBOOST_TEST_DYN_LINK

$(TEST_HEADERS).gch: tests/support/precompiled.h | compiler
	$(call precompile,$(TEST_COMPILE))

$(BUILD)/obj/tests/%.o: $$(call sources_of_unit,tests/$$*) $(TEST_HEADERS).gch
	$(call compile_unit,$(TEST_COMPILE),$(TEST_HEADERS),tests/$*)

$(addprefix $(BUILD)/tests/,$(SUITES)): $(BUILD)/tests/%: \
    $$(call objects_of,$$(call sources_in,tests/$$*)) $(TEST_SUPPORT) | $(CORE) $(OPENGL)
	$(call link_program,$(TEST_LIBS))

.PHONY: test $(addprefix test-,$(SUITES))
test: $(addprefix test-,$(SUITES)) ## build and run the tests; `make test-math` runs one suite

$(addprefix test-,$(SUITES)): test-%: $(BUILD)/tests/%
	@$< --report_level=short --color_output=no

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

# Each kernel is written once, and instrumenting it for every level would take a quarter of an hour.
ONE_SIMD_LEVEL := -march=native -DHWY_COMPILE_ONLY_STATIC

# ASan wraps b64_pton, so the linker would drop the library that has the real one.
KEEP_RESOLV := -Wl,--push-state,--no-as-needed -lresolv -Wl,--pop-state

# Warnings are off because the instrumented code draws false ones, and the ordinary build has given the true ones.
.PHONY: sanitize
sanitize: ## run the tests under ASan and UBSan; SUITE=math runs one
	@UBSAN_OPTIONS=print_stacktrace=1 $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize UNITY=1 \
	  CXXFLAGS='-O1 -g1 -w $(SANITIZERS) $(ONE_SIMD_LEVEL)' LDFLAGS='$(SANITIZERS) $(KEEP_RESOLV)' test$(addprefix -,$(SUITE))

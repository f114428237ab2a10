# Each folder in tools/fuzz is one libFuzzer target, built by clang with only the sources that it tests.
# The readers are fuzzed once for each folder of their seeds.

FUZZ := $(BUILD)/fuzz
FUZZ_SECONDS ?= 60
FUZZ_FLAGS := $(STANDARD) -O1 -g1 -w -ffp-contract=off -fsanitize=address,undefined -fno-sanitize-recover=all

FUZZED_readers := $(call units_of,$(IO_SOURCES))
FUZZED_clippers := lib/l3d/geometry/clipping.cc lib/l3d/raster/common/window_polygon.cc
FUZZED_images := lib/l3d/image/image_file.cc lib/l3d/image/codecs/folder.cc
FUZZERS := $(notdir $(wildcard tools/fuzz/*))
FUZZED_FORMATS := $(notdir $(wildcard tools/fuzz/readers/seeds/*))

$(FUZZ)/obj/%.o: $$(call sources_of_unit,$$*) | packages
	@mkdir -p $(@D)
	@echo "  compile $* for fuzzing"
	@clang++-22 $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link $(GCC_HEADERS) $(DEFINES) $(INCLUDES) -MMD -MP \
	  $(call include_all_but_last,$(call sources_of_unit,$*)) -c $(lastword $(call sources_of_unit,$*)) -o $@

-include $(shell find $(FUZZ)/obj -name '*.d' 2>/dev/null)

$(addprefix $(FUZZ)/,$(FUZZERS)): $(FUZZ)/%: \
    $$(addprefix $(FUZZ)/obj/,$$(addsuffix .o,tools/fuzz/$$*/target $$(basename $$(FUZZED_$$*)))) | $(CORE)
	@echo "  link    $@"
	@clang++-22 $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(GCC_LIBRARIES) -L$(BUILD)/lib -Wl,-rpath,'$$ORIGIN/../lib' -ll3d $(CORE_LIBS) $(IO_LIBS) -o $@

FUZZ_RUNS := $(addprefix fuzz-,clippers images $(FUZZED_FORMATS))
.PHONY: fuzz $(FUZZ_RUNS)
fuzz: $(FUZZ_RUNS) ## fuzz the reader of each format, the image decoders and the clippers for FUZZ_SECONDS=60 each

$(FUZZ_RUNS): fuzz-%: $(FUZZ)/$$(if $$(filter $$*,$(FUZZED_FORMATS)),readers,$$*)
	@mkdir -p $(FUZZ)/$*-corpus
	@FUZZED_FORMAT=$* $< $(FUZZ)/$*-corpus $(wildcard tools/fuzz/readers/seeds/$*) -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	  -max_len=4096 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/$*-

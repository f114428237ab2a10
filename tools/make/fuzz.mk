# Each folder in tools/fuzz is one libFuzzer target, built by clang with only the sources that it tests.

FUZZ := $(BUILD)/fuzz
FUZZ_SECONDS ?= 60
FUZZ_FLAGS := $(STANDARD) -O1 -g1 -w -ffp-contract=off -fsanitize=address,undefined -fno-sanitize-recover=all

FUZZED_scenes := $(wildcard lib/l3d/io/scenes/*.cc) $(addprefix lib/l3d/io/import/,text.cc import_job.cc formats.cc)
FUZZED_clippers := lib/l3d/geometry/clipping.cc lib/l3d/raster/common/window_polygon.cc
FUZZERS := $(notdir $(wildcard tools/fuzz/*))

$(FUZZ)/obj/%.o: %.cc | packages
	@mkdir -p $(@D)
	@echo "  compile $< for fuzzing"
	@clang++-22 $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link $(GCC_HEADERS) $(DEFINES) $(INCLUDES) -MMD -MP -c $< -o $@

-include $(shell find $(FUZZ)/obj -name '*.d' 2>/dev/null)

$(addprefix $(FUZZ)/,$(FUZZERS)): $(FUZZ)/%: \
    $$(addprefix $(FUZZ)/obj/,$$(addsuffix .o,tools/fuzz/$$*/target $$(basename $$(FUZZED_$$*)))) | $(IO)
	@echo "  link    $@"
	@clang++-22 $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(GCC_LIBRARIES) -L$(BUILD)/lib -Wl,-rpath,'$$ORIGIN/../lib' -ll3d-io -ll3d -lpugixml -o $@

.PHONY: fuzz $(addprefix fuzz-,$(FUZZERS))
fuzz: $(addprefix fuzz-,$(FUZZERS)) ## fuzz the scene readers and the clippers for FUZZ_SECONDS=60 each

$(addprefix fuzz-,$(FUZZERS)): fuzz-%: $(FUZZ)/%
	@mkdir -p $<-corpus
	@$< $<-corpus $(wildcard tools/fuzz/$*/seeds) -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=4096 -verbosity=0 -print_funcs=0 \
	  -print_final_stats=1 -artifact_prefix=$<-

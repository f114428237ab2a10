# l3d-bench is apart from `all`, because only it needs Mesa, Cairo and AGG.

BENCH := $(BUILD)/bin/l3d-bench
BENCH_OBJECTS := $(call objects_of,$(call sources_in,tools/l3d-bench))
BENCH_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags-only-I cairo libagg))
BENCH_LIBS := -ll3d-io -lassimp -lhwy -ll3d-opengl -lcairo -lagg -lX11 -lXext -lembree3

$(BENCH_OBJECTS): private INCLUDES += $(BENCH_INCLUDES)

# The X servers that frames are presented to are started as the tests start theirs.
BENCH_OBJECTS += $(BUILD)/obj/without-boost/xvfb.o $(BUILD)/obj/without-boost/child_process.o

$(BUILD)/obj/without-boost/%.o: tests/support/%.cc $(STANDARD_HEADERS).gch
	$(call compile_unit,$(COMPILE),$(STANDARD_HEADERS),tests/support/$*)

$(BENCH): $(BENCH_OBJECTS) | $(IO) $(OPENGL) $(BUILD)/bin/l3d-render
	$(call link_program,$(BENCH_LIBS))

DATA ?= $(wildcard ../shared/data)

# MESA names the prefix of a second Mesa, such as conda-forge's mesalib.
RUN_BENCH = $(BENCH) $(if $(DATA),--data $(DATA)) $(ARGS)
WITH_MESA = $(if $(MESA),LD_LIBRARY_PATH=$(or $(dir $(wildcard $(MESA)/lib/libEGL_mesa.so.0)),$(error No Mesa in $(MESA))))

.PHONY: bench performance check-bench
bench: $(BENCH) ## time l3d beside llvmpipe, Cairo and AGG; ARGS="--quick scenes/" passes flags and filters
	@$(WITH_MESA) $(RUN_BENCH)

performance: $(BENCH) ## rewrite the measured figures of the docs from a run; MESA=PREFIX adds a second Mesa
	@$(RUN_BENCH) --json >$(BUILD)/bench.json
	@$(if $(MESA),$(WITH_MESA) $(RUN_BENCH) --json --only-beside llvmpipe >$(BUILD)/bench-mesa.json)
	@$(BENCH) --results $(BUILD)/bench.json $(if $(MESA),--results $(BUILD)/bench-mesa.json) \
	  --page docs/performance.md --headline README.md

check-bench: $(BENCH)
	@tests/bench/run $(BUILD)

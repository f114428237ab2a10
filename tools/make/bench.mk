# l3d-bench is apart from `all`, because only it needs Mesa, Cairo and AGG.

BENCH := $(BUILD)/bin/l3d-bench
BENCH_OBJECTS := $(call objects_of,$(call sources_in,tools/l3d-bench))
BENCH_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags-only-I cairo libagg))
BENCH_LIBS := -ll3d-io -lhwy -lEGL -lOpenGL -lcairo -lagg

$(BENCH_OBJECTS): private INCLUDES += $(BENCH_INCLUDES)

$(BENCH): $(BENCH_OBJECTS) | $(IO)
	$(call link_program,$(BENCH_LIBS))

DATA ?= $(wildcard ../shared/data)

.PHONY: bench
bench: $(BENCH) ## time l3d beside llvmpipe, Cairo and AGG; ARGS="--quick scenes" passes flags and filters
	@$< $(if $(DATA),--data $(DATA)) $(ARGS)

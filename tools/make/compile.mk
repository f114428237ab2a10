# How one source file becomes one object. CXXFLAGS and LDFLAGS are left to the user.

CXXFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wshadow=local -Wno-missing-field-initializers -Werror

# Expanded late, because `make run` may first have to install the packages.
INCLUDES = -Ilib -I. $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags-only-I freetype2 stb))

# Kernels need at least four lanes, so the portable level is Highway's EMU128 rather than its one-lane SCALAR.
DEFINES := -DL3D_VERSION='"$(VERSION)"' -DHWY_BROKEN_EMU128=0 -DHWY_DISABLED_TARGETS=HWY_SSSE3

# A compiler that fused a*b+c on some processors and not on others would move triangle edges between them.
CODE := -std=c++20 -fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno

COMPILE = $(CXX) $(CODE) $(WARNINGS) $(DEFINES) $(INCLUDES) $(CXXFLAGS)

sources_in = $(sort $(shell find $(1) -name '*.cc' 2>/dev/null))
objects_of = $(patsubst %.cc,$(BUILD)/obj/%.o,$(1))

# Most of a file's compile time would go to the standard headers, so they are compiled once.
$(BUILD)/obj/%.h.gch: %.h
	@mkdir -p $(@D)
	@$(COMPILE) -x c++-header -c $< -o $@

STANDARD_HEADERS := $(BUILD)/obj/tools/make/standard_headers.h
.SECONDARY: $(STANDARD_HEADERS).gch

$(BUILD)/obj/%.o: %.cc $(STANDARD_HEADERS).gch
	@mkdir -p $(@D)
	@echo "  compile $<"
	@$(COMPILE) -include $(STANDARD_HEADERS) -MMD -MP -c $< -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

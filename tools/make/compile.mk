# How one source file becomes one object. CXXFLAGS and LDFLAGS are left to the user.

CXXFLAGS ?= -O2

# Warnings are errors only in CI: those that other flags or a newer compiler bring must not stop a user's build.
# -Wsubobject-linkage would take the files of a folder's unit for headers.
WARNINGS := -Wall -Wextra -Wshadow=local -Wno-missing-field-initializers -Wno-subobject-linkage $(if $(L3D_CI),-Werror)

# Expanded late, because `make run` may first have to install the packages.
INCLUDES = -Ilib -I. $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags-only-I freetype2))

# Kernels need at least four lanes, so the portable level is Highway's EMU128 rather than its one-lane SCALAR.
DEFINES := -DL3D_VERSION='"$(VERSION)"' -DHWY_BROKEN_EMU128=0 -DHWY_DISABLED_TARGETS=HWY_SSSE3

# A compiler that fused a*b+c on some processors and not on others would move triangle edges between them.
CODE := $(STANDARD) -fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno

COMPILE = $(CXX) $(CODE) $(WARNINGS) $(DEFINES) $(INCLUDES) $(CXXFLAGS)

sources_in = $(sort $(shell find $(1) -name '*.cc' 2>/dev/null))

# A unit is what one run of the compiler reads. Each folder is one, named folder.cc, which is much quicker from clean.
# Kernels stay apart, because Highway includes them once for each SIMD level. With UNITY=0 every file is a unit, which
# is quicker after an edit; a build folder that has been used in that way stays so.
UNITY ?= $(if $(wildcard $(BUILD)/obj/lib/l3d/files.o),0,1)
KERNELS := $(shell grep -rl --include='*.cc' '<hwy/foreach_target.h>' lib)
units_of = $(filter $(KERNELS),$(1)) $(addsuffix folder.cc,$(sort $(dir $(filter-out $(KERNELS),$(1)))))
sources_of_unit = $(if $(filter %/folder,$(1)),$(filter-out $(KERNELS),$(sort $(wildcard $(dir $(1))*.cc))),$(1).cc)
include_all_but_last = $(addprefix -include ,$(filter-out $(lastword $(1)),$(1)))

objects_of = $(patsubst %.cc,$(BUILD)/obj/%.o,$(if $(filter 0,$(UNITY)),$(1),$(call units_of,$(1))))

# $(1): the compiler with its flags.
define precompile
@mkdir -p $(@D)
@$(1) -x c++-header -c $< -o $@
endef

# $(1): likewise. $(2): the precompiled header. $(3): the unit.
# Highway includes a kernel from a system header, so -MMD would leave out the headers of ours that the kernel includes.
# The last line does for the main file what -MP does for the others: once it is removed, the unit is compiled again.
define compile_unit
@mkdir -p $(@D)
@echo "  compile $(patsubst %/folder.cc,%,$(3).cc)"
@$(1) -include $(2) $(call include_all_but_last,$(call sources_of_unit,$(3))) \
  $(if $(filter $(3).cc,$(KERNELS)),-MD,-MMD) -MP -c $(lastword $(call sources_of_unit,$(3))) -o $@
@echo "$(lastword $(call sources_of_unit,$(3))):" >>$(@:.o=.d)
endef

.SECONDEXPANSION:

# Most of a file's compile time would go to the standard headers, so they are compiled once.
STANDARD_HEADERS := $(BUILD)/obj/tools/make/standard_headers.h

$(STANDARD_HEADERS).gch: tools/make/standard_headers.h | compiler
	$(call precompile,$(COMPILE))

$(BUILD)/obj/%.o: $$(call sources_of_unit,$$*) $(STANDARD_HEADERS).gch
	$(call compile_unit,$(COMPILE),$(STANDARD_HEADERS),$*)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

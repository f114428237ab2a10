# Which compiler and language the build needs, and how clang's tools use that compiler's standard library.

STANDARD := -std=c++23
OLDEST_GCC := 16

GCC_MAJOR = $(firstword $(subst ., ,$(shell $(CXX) -dumpfullversion 2>/dev/null)))

.PHONY: compiler
compiler: | packages
	$(if $(shell test 0$(GCC_MAJOR) -ge $(OLDEST_GCC) && echo new),,$(error l3d needs GCC $(OLDEST_GCC) or newer, \
	  and $(CXX) is $(if $(GCC_MAJOR),GCC $(GCC_MAJOR),not GCC): name one with CXX=, or see docs/installing.md))

# Left to itself, clang takes the headers and library of the system's older GCC.
GCC_HEADERS = -nostdinc++ $(addprefix -isystem ,$(shell $(CXX) -E -v -x c++ /dev/null 2>&1 | grep -E '^ /[^ ]*/c\+\+[^ ]*$$'))
GCC_LIBRARIES = -L$(dir $(shell $(CXX) -print-file-name=libstdc++.so))

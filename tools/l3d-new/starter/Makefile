# `make run` builds and opens the app, and `make test` checks it.

NAME := starter

# Add l3d-io to load models.
PACKAGES := l3d

L3D_PREFIX ?= @PREFIX@
PKG_CONFIG ?= pkg-config
L3D_FLAGS = $(shell PKG_CONFIG_PATH="$(L3D_PREFIX)/lib/pkgconfig:$$PKG_CONFIG_PATH" $(PKG_CONFIG) --cflags --libs $(PACKAGES))
CXXFLAGS ?= -O2 -Wall -Wextra -Wno-missing-field-initializers

APP_SOURCES := $(filter-out main.cc,$(wildcard *.cc))

build/$(NAME): main.cc
build/$(NAME)-test: $(wildcard tests/*.cc)
build/$(NAME) build/$(NAME)-test: $(APP_SOURCES) $(wildcard *.h) Makefile
	@mkdir -p build
	$(CXX) -std=c++23 $(CXXFLAGS) $(filter %.cc,$^) $(LDFLAGS) $(L3D_FLAGS) -o $@

.PHONY: run test clean
run: build/$(NAME)
	$< $(ARGS)

test: build/$(NAME)-test
	$<

clean:
	rm -rf build

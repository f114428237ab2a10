# libl3d-opengl, which libl3d loads when the rasterizer `opengl` is chosen. Nothing else needs OpenGL to build or run.

OPENGL := $(BUILD)/lib/libl3d-opengl.so

$(OPENGL): $(call objects_of,$(call sources_in,lib/l3d/raster/opengl)) | $(CORE)
	$(call link_library,-L$(BUILD)/lib -ll3d -lEGL -lOpenGL)

# `make` and `make install` take it in where its headers are, or are about to be installed.
ifneq ($(filter opengl,$(JOBS))$(shell pkg-config --exists egl gl opengl 2>/dev/null && echo found),)
LIBRARIES += $(OPENGL)
endif

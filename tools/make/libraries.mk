# libl3d, and libl3d-io apart from it so that an app that reads no models links no importers.

CORE_LIBS := -lhwy -ltbb -lmeshoptimizer
CORE_LIBS += -lpng -ljpeg -lwebp -lgif -lfreetype -lfontconfig
CORE_LIBS += -lX11 -lXext -lxkbcommon

IO_LIBS := -ldraco -lpugixml -lzip -lz -lmeshoptimizer -lresolv

IO_SOURCES := $(call sources_in,lib/l3d/io)
CORE_SOURCES := $(filter-out $(IO_SOURCES) lib/l3d/raster/opengl/%,$(call sources_in,lib))

SOVERSION := $(basename $(VERSION))
CORE := $(BUILD)/lib/libl3d.so
IO := $(BUILD)/lib/libl3d-io.so
LIBRARIES := $(CORE) $(IO)

# $(1): the libraries that this one needs.
define link_library
@mkdir -p $(@D)
@echo "  link    $@"
@$(CXX) -shared $(LDFLAGS) -Wl,-soname,$(@F).$(SOVERSION),-Bsymbolic-functions,--as-needed,-rpath,'$$ORIGIN' \
  $(filter %.o,$^) $(1) -o $@.$(VERSION)
@ln -sf $(@F).$(VERSION) $@.$(SOVERSION)
@ln -sf $(@F).$(SOVERSION) $@
endef

$(CORE): $(call objects_of,$(CORE_SOURCES))
	$(call link_library,$(CORE_LIBS))

$(IO): $(call objects_of,$(IO_SOURCES)) | $(CORE)
	$(call link_library,-L$(BUILD)/lib -ll3d $(IO_LIBS))

#include "tests/support/opengl.h"

#include <l3d/app/factory_registry.h>

#include <cstdlib>

/// What Mesa allocates when it starts a driver, it keeps to the end. Objects that are made later are not excused.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer asks for this name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libEGL_mesa.so\nleak:_dri.so\nleak:libgallium\n"; }

namespace l3d::testing {

std::unique_ptr<rasterizer_3d_imp> make_opengl_rasterizer_3d() {
  static const std::shared_ptr<const rasterizer_factory> factory = [] {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);  // The tolerances are llvmpipe's.
    return factory_registry{}.find_rasterizer("opengl");
  }();
  return factory->create_3d(0);
}

}  // namespace l3d::testing

#include "tests/support/opengl.h"

#include <l3d/app/factory_registry.h>

#include <cstdlib>

namespace l3d::testing {

std::unique_ptr<rasterizer_3d_imp> make_opengl_rasterizer_3d() {
  static const std::shared_ptr<const rasterizer_factory> factory = [] {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);  // The tolerances are llvmpipe's.
    return factory_registry{}.find_rasterizer("opengl");
  }();
  return factory->create_3d(0);
}

}  // namespace l3d::testing

#include <l3d/raster/rasterizer_3d_imp.h>

std::unique_ptr<l3d::rasterizer_3d_imp> l3d::make_tiled_rasterizer_3d(int /*threads*/) {
  return make_reference_rasterizer_3d();
}

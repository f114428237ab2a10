#include <l3d/linear_color.h>
#include <l3d/raster/shading/scalars.h>

namespace l3d {

linear_rgb to_linear(const rgb& encoded) {
  const auto [r, g, b] = formulas::decoded({encoded.r, encoded.g, encoded.b});
  return {r, g, b};
}

rgb to_srgb(const linear_rgb& light) {
  const auto [r, g, b] = formulas::encoded({light.r, light.g, light.b});
  return {r, g, b};
}

}  // namespace l3d

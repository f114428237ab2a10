#pragma once

#include <l3d/raster/draw_list.h>
#include <l3d/raster/reference/texturing.h>

#include <array>

namespace l3d::reference {

/// One point of a physical surface. Everything is in view space.
struct physical_point {
  linear_rgb base, emission, baked_light;
  vector position, normal, to_eye, tangent;
  double hand, scale;
  std::array<footprint, 2> coordinates;  ///< The first and the second.
};

/// In sRGB.
rgb physical_color(const physical_material& properties, const view_state& state, const physical_point& at);

}  // namespace l3d::reference

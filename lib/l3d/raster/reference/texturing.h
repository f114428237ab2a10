#pragma once

#include <l3d/image/texture.h>
#include <l3d/math/vector.h>

namespace l3d::reference {

/// A colour and its opacity, each from 0 to 1.
struct rgba {
  rgb color;
  double alpha = 1;
};

/// The part of a texture that a pixel covers: its middle, and the change from one pixel to the next.
struct footprint {
  vector_2d uv, step_x{}, step_y{};
};

/// A footprint on the mesh's coordinates as one on the texture's, before the repeats.
footprint transformed(const footprint& area, const coordinate_transform& by);

/// `as_light` mixes sRGB texels as the light that they stand for. The result is in sRGB still.
rgba sample(const texture& picture, const sampler& how, footprint area, bool as_light = false);

/// The mip level that `sample` takes: 0 if a texel is as large as a pixel, 1 if it is half as wide, and so on.
double level_of(const texture& picture, const sampler& how, const footprint& area);

}  // namespace l3d::reference

#pragma once

#include <l3d/image/texture.h>
#include <l3d/math/vector.h>

namespace l3d::reference {

/// A colour and its opacity, each from 0 to 1.
struct rgba {
  rgb color;
  double alpha = 1;
};

/// The texture at `uv`, for a pixel across which the coordinates change by `step_x` and `step_y`.
rgba sample(const texture& picture, const sampler& how, vector_2d uv, vector_2d step_x, vector_2d step_y);

}  // namespace l3d::reference

#pragma once

#include <l3d/raster/shading/scalars.h>

#include <cmath>
#include <numbers>

namespace l3d {

/// The normal of one of `count` facets of a surface that faces +z, spread as `facet_density` has them when each is
/// weighted by its z. They wind outward by the golden angle, which leaves no gaps at any count.
inline formulas::triple sampled_facet(int index, int count, double alpha) {
  const double share = (index + 0.5) / count, turn = 2 * std::numbers::pi * std::numbers::phi * index;
  const double z_squared = (1 - share) / (1 + (alpha * alpha - 1) * share), aside = std::sqrt(1 - z_squared);
  return {aside * std::cos(turn), aside * std::sin(turn), std::sqrt(z_squared)};
}

}  // namespace l3d

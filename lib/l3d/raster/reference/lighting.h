#pragma once

#include <l3d/raster/draw_list.h>

#include <span>

namespace l3d::reference {

/// The light that leaves a point is its base colour times `on_base`, plus `added`.
struct illumination {
  rgb on_base;
  rgb added;
};

/// What reaches a point of a light: its colour, the share of that which is left, and the direction toward its source.
struct ray_of_light {
  rgb color;
  double share = 1;
  vector to_light{};
};

/// An ambient light has no direction. Shadows are not allowed for.
ray_of_light arriving_from(const light& source, const point& position);

/// The formula in material.h, without its emission. Everything is in view space, and both vectors have length 1.
illumination illuminate(const material& look, std::span<const light> lights, std::span<const shadow_map> shadows,
                        const point& position, const vector& normal, const vector& to_eye);

/// From 0 in clear air to 1 where only the fog is seen.
double fog_amount(const fog& haze, double distance_from_eye);

}  // namespace l3d::reference

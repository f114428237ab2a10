#pragma once

#include <l3d/color.h>
#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>

#include <variant>

namespace l3d {

/// Light that reaches every surface alike.
struct ambient_light {
  rgb color{0.2, 0.2, 0.2};

  friend bool operator==(const ambient_light&, const ambient_light&) = default;
};

/// Parallel light from far away.
struct directional_light {
  vector direction{0, -1, 0};  ///< The way it shines.
  rgb color = white;
  bool casts_shadows = false;  ///< In a world.

  friend bool operator==(const directional_light&, const directional_light&) = default;
};

/// At distance d a light keeps min(1, 1 / (constant + linear·d + quadratic·d²)) of its strength.
struct attenuation {
  double constant = 1, linear = 0, quadratic = 0;

  friend bool operator==(const attenuation&, const attenuation&) = default;
};

struct point_light {
  point position{};
  rgb color = white;
  l3d::attenuation attenuation{};
  bool casts_shadows = false;
  double range = 0;  ///< If it is not 0, the light is multiplied by 1 − (d / range)⁴, and ends there.

  friend bool operator==(const point_light&, const point_light&) = default;
};

/// A point light that shines in a cone. It fades by smoothstep from `angle − penumbra` to `angle` off its axis.
struct spot_light {
  point position{};
  vector direction{0, -1, 0};
  l3d::angle angle = 30_deg;
  l3d::angle penumbra = 5_deg;
  rgb color = white;
  l3d::attenuation attenuation{};
  bool casts_shadows = false;
  double range = 0;  ///< If it is not 0, the light is multiplied by 1 − (d / range)⁴, and ends there.

  friend bool operator==(const spot_light&, const spot_light&) = default;
};

using light = std::variant<ambient_light, directional_light, point_light, spot_light>;

/// The light with its position and direction transformed.
light operator*(const matrix& m, light source);

bool casts_shadows(const light& source);

/// Surfaces fade evenly into `color` between two distances from the eye. All that lies past `end` has that colour.
struct fog {
  rgb color = gray;
  double start = 0;
  double end = 100;

  friend bool operator==(const fog&, const fog&) = default;
};

}  // namespace l3d

#pragma once

#include <l3d/color.h>

namespace l3d {

/// An amount of light, or the share of it that is reflected, in proportion to its energy. Twice as much is twice the
/// number, which is not so for an `rgb`, whose steps look even to the eye.
struct linear_rgb {
  float r = 0, g = 0, b = 0;

  constexpr linear_rgb() = default;
  constexpr linear_rgb(double red, double green, double blue)
      : r{static_cast<float>(red)}, g{static_cast<float>(green)}, b{static_cast<float>(blue)} {}

  friend constexpr bool operator==(const linear_rgb&, const linear_rgb&) = default;
};

constexpr linear_rgb operator+(const linear_rgb& a, const linear_rgb& b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
constexpr linear_rgb operator*(const linear_rgb& c, double factor) {
  return {c.r * factor, c.g * factor, c.b * factor};
}

/// By the sRGB curve, which carries on past 1.
linear_rgb to_linear(const rgb& encoded);
rgb to_srgb(const linear_rgb& light);

}  // namespace l3d

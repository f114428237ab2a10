#pragma once

#include <l3d/color.h>

#include <span>

namespace l3d {

/// What is seen of `top`, with the given opacity, in front of `bottom`, which may itself be translucent.
inline color laid_over(const rgb& top, double opacity, color bottom) {
  const double showing_through = (1 - opacity) * bottom.a / 255;
  const double total = opacity + showing_through;
  return total > 0 ? to_color(lerp(top, bottom, showing_through / total), total) : bottom;
}

/// A pixel's colour from its samples. Each counts as much as it is opaque, so a transparent background leaves no rim.
inline color mean_of_samples(std::span<const color> samples) {
  int r = 0, g = 0, b = 0, a = 0;
  for (const color sample : samples) {
    r += sample.r * sample.a, g += sample.g * sample.a, b += sample.b * sample.a, a += sample.a;
  }
  if (a == 0) return samples.front();
  const int count = static_cast<int>(samples.size());
  return {(r + a / 2) / a, (g + a / 2) / a, (b + a / 2) / a, (a + count / 2) / count};
}

}  // namespace l3d

#pragma once

#include <l3d/color.h>

#include <algorithm>
#include <span>

namespace l3d {

/// `behind` with the light of `top`, times its alpha, added. A translucent pixel gets just opaque enough to show it.
inline color with_light_added(color behind, color top) {
  const rgb sum = rgb{behind} * (behind.a / 255.0) + rgb{top} * (top.a / 255.0);
  const double alpha = std::min(std::max({behind.a / 255.0F, sum.r, sum.g, sum.b}), 1.0F);
  return alpha > 0 ? to_color(sum * (1 / alpha), alpha) : behind;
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

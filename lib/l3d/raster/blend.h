#pragma once

#include <cstdint>

namespace l3d {

/// The product of two opacities from 0 to 255.
constexpr std::uint32_t scaled_opacity(std::uint32_t a, std::uint32_t b) { return (a * b + 127) / 255; }

/// The pixel that results from laying the colour of `source`, with an opacity from 0 to 255, over `behind`.
/// Pixels are 0xAARRGGBB, and `behind` may itself be translucent.
// [blend]
constexpr std::uint32_t blend(std::uint32_t behind, std::uint32_t source, std::uint32_t opacity) {
  if (opacity == 0) return behind;
  std::uint32_t alpha = 255, share = opacity;
  if (behind >> 24 != 255) {
    alpha = opacity + scaled_opacity(behind >> 24, 255 - opacity);
    share = opacity * 255 * 255 / (opacity * 255 + (behind >> 24) * (255 - opacity));
  }
  const auto mixed = [&](int shift) {
    return ((source >> shift & 255) * share + (behind >> shift & 255) * (255 - share) + 127) / 255 << shift;
  };
  return alpha << 24 | mixed(16) | mixed(8) | mixed(0);
}
// [/blend]

}  // namespace l3d

#pragma once

#include <cstdint>

namespace l3d {

/// The product of two opacities from 0 to 255.
constexpr std::uint32_t scaled_opacity(std::uint32_t a, std::uint32_t b) { return (a * b + 127) / 255; }

/// The pixel that results from laying the colour of `source`, with an opacity from 0 to 255, over `behind`.
/// Pixels are 0xAARRGGBB, and `behind` may itself be translucent.
constexpr std::uint32_t blend(std::uint32_t behind, std::uint32_t source, std::uint32_t opacity) {
  if (opacity == 0) return behind;
  std::uint32_t alpha = 255, share = opacity;
  if (behind >> 24 != 255) {
    alpha = opacity + scaled_opacity(behind >> 24, 255 - opacity);
    share = opacity * 255 * 255 / (opacity * 255 + (behind >> 24) * (255 - opacity));
  }
  // Two channels at once, 16 bits apart. Adding x / 256 before dividing by 256 divides by 255.
  constexpr std::uint32_t pair = 0x00ff00ff;
  const auto mixed = [&](int shift) {
    const std::uint32_t sum = (source >> shift & pair) * share + (behind >> shift & pair) * (255 - share) + 0x00800080;
    return ((sum + (sum >> 8 & pair)) >> 8 & pair) << shift;
  };
  return alpha << 24 | (mixed(8) & 0xff00) | mixed(0);
}

}  // namespace l3d

#pragma once

// Light in 32 bits, as OpenGL's R11F_G11F_B10F: three floats with five bits of exponent and no sign.

#include <l3d/linear_color.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace l3d {

/// An ordinary float's exponent is biased by this much more.
inline constexpr std::uint32_t small_float_bias = (127 - 15) << 23;

inline std::uint32_t packed_light(const linear_rgb& light) {
  const auto narrowed = [](float value, int fraction_bits) {
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(std::clamp(value, 0x1p-14F, 64000.0F)) - small_float_bias;
    return (bits + (1U << (22 - fraction_bits))) >> (23 - fraction_bits);
  };
  return narrowed(light.r, 6) | narrowed(light.g, 6) << 11 | narrowed(light.b, 5) << 22;
}

inline linear_rgb unpacked_light(std::uint32_t texel) {
  const auto widened = [](std::uint32_t bits) { return std::bit_cast<float>(bits + small_float_bias); };
  return {widened((texel & 0x7ff) << 17), widened((texel >> 11 & 0x7ff) << 17), widened(texel >> 22 << 18)};
}

}  // namespace l3d

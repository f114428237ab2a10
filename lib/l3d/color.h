#pragma once

#include <algorithm>
#include <cstdint>

namespace l3d {

/// An sRGB colour with 8 bits a channel. Alpha is opacity, and the other channels are not multiplied by it.
struct color {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  constexpr color() = default;

  /// Each channel is clamped to 0–255.
  constexpr color(int red, int green, int blue, int alpha = 255)
      : r{channel(red)}, g{channel(green)}, b{channel(blue)}, a{channel(alpha)} {}

  constexpr color with_alpha(int alpha) const { return {r, g, b, alpha}; }

  /// 0xAARRGGBB, the form of a true-colour pixel.
  constexpr std::uint32_t packed() const { return std::uint32_t{a} << 24 | r << 16 | g << 8 | b; }
  static constexpr color unpack(std::uint32_t argb) {
    const auto byte = [argb](int shift) { return static_cast<int>(argb >> shift & 0xff); };
    return {byte(16), byte(8), byte(0), byte(24)};
  }

  friend constexpr bool operator==(const color&, const color&) = default;

 private:
  static constexpr std::uint8_t channel(int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); }
};

inline constexpr color black{0, 0, 0};
inline constexpr color gray{128, 128, 128};
inline constexpr color white{255, 255, 255};
inline constexpr color red{255, 0, 0};
inline constexpr color orange{255, 140, 0};
inline constexpr color yellow{255, 255, 0};
inline constexpr color green{0, 255, 0};
inline constexpr color cyan{0, 255, 255};
inline constexpr color blue{0, 0, 255};
inline constexpr color magenta{255, 0, 255};
inline constexpr color transparent{0, 0, 0, 0};

/// An amount of light, or the share of it that a surface reflects. 1.0 is a `color`'s 255, and a light may exceed it.
struct rgb {
  float r = 0, g = 0, b = 0;

  constexpr rgb() = default;
  constexpr rgb(double red, double green, double blue)
      : r{static_cast<float>(red)}, g{static_cast<float>(green)}, b{static_cast<float>(blue)} {}
  constexpr rgb(color c) : rgb{c.r / 255.0, c.g / 255.0, c.b / 255.0} {}

  /// Whole numbers could mean either scale: write `{1.0, 0.5, 0.0}` or `color{255, 128, 0}`.
  rgb(int, int, int) = delete;

  friend constexpr bool operator==(const rgb&, const rgb&) = default;
};

constexpr rgb operator+(const rgb& a, const rgb& b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
constexpr rgb operator*(const rgb& a, const rgb& b) { return {a.r * b.r, a.g * b.g, a.b * b.b}; }
constexpr rgb operator*(const rgb& c, double factor) { return {c.r * factor, c.g * factor, c.b * factor}; }
constexpr rgb operator*(double factor, const rgb& c) { return c * factor; }
constexpr rgb lerp(const rgb& a, const rgb& b, double t) { return a * (1 - t) + b * t; }

/// The nearest `color`. Values outside 0–1 are clamped, and NaN is 0.
constexpr color to_color(const rgb& c, double opacity = 1) {
  const auto level = [](double value) {
    return (static_cast<int>(value > 0 ? std::min(value, 1.0) * 510 : 0) + 1) / 2;
  };
  return {level(c.r), level(c.g), level(c.b), level(opacity)};
}

}  // namespace l3d

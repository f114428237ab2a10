#pragma once

#include <l3d/color.h>

#include <cstdint>

namespace l3d {

/// A colour as an image stores it: 0xAARRGGBB in true colour, a palette index in indexed colour.
struct native_color {
  std::uint32_t value = 0;

  // Explicit, so that braces in a draw call always mean a `color`.
  constexpr native_color() = default;
  constexpr explicit native_color(std::uint32_t stored) : value{stored} {}
  friend constexpr bool operator==(const native_color&, const native_color&) = default;
};

/// Translates between the colours that a program names ("external") and those that an image stores ("native").
class screen_info {
 public:
  virtual ~screen_info() = default;

  /// In indexed colour this takes a free palette entry for a new colour, or gives the nearest if none is free.
  virtual native_color ext_to_native(color wanted) = 0;
  virtual color native_to_ext(native_color stored) const = 0;

  /// The colour under light of an intensity from 0, which gives black, to 255, which leaves it as it is.
  virtual native_color light_native(native_color stored, int intensity) = 0;

  /// The colour behind fog of a density from 0, which leaves it as it is, to 255, which gives the fog's colour.
  virtual native_color fog_native(native_color stored, int density) = 0;

  /// White at first.
  color fog_color() const { return fog_color_; }
  virtual void set_fog_color(color haze) { fog_color_ = haze; }

 protected:
  /// `share` 255ths of the way from one colour to the other, with the alpha of the first.
  static constexpr color faded(color from, color to, int share) {
    share = std::clamp(share, 0, 255);
    const auto between = [share](int a, int b) { return (a * (255 - share) + b * share + 127) / 255; };
    return {between(from.r, to.r), between(from.g, to.g), between(from.b, to.b), from.a};
  }

 private:
  color fog_color_ = white;
};

class screen_info_rgb final : public screen_info {
 public:
  native_color ext_to_native(color wanted) override { return native_color{wanted.packed()}; }
  color native_to_ext(native_color stored) const override { return color::unpack(stored.value); }

  native_color light_native(native_color stored, int intensity) override {
    return ext_to_native(faded(native_to_ext(stored), black, 255 - std::max(intensity, 0)));
  }
  native_color fog_native(native_color stored, int density) override {
    return ext_to_native(faded(native_to_ext(stored), fog_color(), density));
  }
};

}  // namespace l3d

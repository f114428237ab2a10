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
};

class screen_info_rgb final : public screen_info {
 public:
  native_color ext_to_native(color wanted) override { return native_color{wanted.packed()}; }
  color native_to_ext(native_color stored) const override { return color::unpack(stored.value); }
};

}  // namespace l3d

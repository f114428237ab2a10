#pragma once

#include <l3d/color.h>
#include <l3d/image/screen_info.h>

#include <cstdint>

namespace l3d {

/// What a 2D call draws with: a `color`, which blends by its alpha, or a `native_color` of the image that is drawn on.
class ink {
 public:
  constexpr ink(color external) : value_{external.packed()} {}
  constexpr ink(int red, int green, int blue, int alpha = 255) : ink{color{red, green, blue, alpha}} {}
  constexpr ink(native_color native) : value_{native.value}, native_{true} {}

  constexpr bool is_native() const { return native_; }

  /// 0xAARRGGBB, unless it is a native colour of an indexed image.
  constexpr std::uint32_t value() const { return value_; }

  friend constexpr bool operator==(const ink&, const ink&) = default;

 private:
  std::uint32_t value_;
  bool native_ = false;
};

}  // namespace l3d

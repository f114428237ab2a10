#pragma once

#include <l3d/image/screen_info.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// Colours by way of a palette of 256 entries. Entry 0 starts out black and the rest are free.
class screen_info_indexed final : public screen_info {
 public:
  native_color ext_to_native(color wanted) override;
  color native_to_ext(native_color stored) const override;

  /// Fills the free entries with an even spread of colours, for drawing that makes more than a palette can hold.
  void add_color_cube();

  /// Blending and 3D work in true colour: `expand` a row, draw on it, and `reduce` it again.
  void expand(std::span<const std::uint8_t> indices, std::span<std::uint32_t> colors) const;

  /// Gives each pixel whose colour has changed the nearest entry. The others keep their index.
  /// (x, y) is the row's first pixel, which places the dither pattern.
  void reduce(std::span<const std::uint32_t> colors, std::span<std::uint8_t> indices, int x, int y);

 private:
  std::uint8_t nearest(color wanted) const;

  std::vector<color> entries_{black};
};

}  // namespace l3d

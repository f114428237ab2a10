#pragma once

#include <l3d/image/palette.h>
#include <l3d/image/screen_info.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// Colours by way of a palette. Changing an entry recolours every pixel that holds its index.
class screen_info_indexed final : public screen_info {
 public:
  native_color ext_to_native(color wanted) override { return native_color{palette_.share(wanted)}; }
  color native_to_ext(native_color stored) const override { return palette_[static_cast<std::uint8_t>(stored.value)]; }

  /// Each is one look-up in a table. While entries are free, a shade that none is close to gets one of its own.
  native_color light_native(native_color stored, int intensity) override;
  native_color fog_native(native_color stored, int density) override;
  void set_fog_color(color haze) override;

  const l3d::palette& palette() const { return palette_; }

  /// Sets `count` entries in a row aside for animation, and returns the first. Throws if there is no such row free.
  int reserve_entries(int count) { return palette_.reserve(count); }

  /// An entry that was free is set aside likewise. Throws unless `index` is from 0 to 255.
  void set_entry(int index, color value);

  /// Moves the colours of `count` entries up by `steps` places; those that pass the end come round to `first`.
  void cycle_entries(int first, int count, int steps = 1);

  /// Fills the free entries with an even spread of colours, for drawing that makes more than a palette can hold.
  /// It leaves `keep_free` of them for colours that are named later.
  void add_color_cube(int keep_free = 0);

  /// Whether `reduce` mixes neighbouring entries in a fixed pattern, for colours that the palette lacks.
  void set_dither(bool dither) { dither_ = dither; }

  /// Blending and 3D work in true colour: `expand` a row, draw on it, and `reduce` it again.
  void expand(std::span<const std::uint8_t> indices, std::span<std::uint32_t> colors) const;

  /// Gives each pixel whose colour has changed the nearest entry. The others keep their index.
  /// (x, y) is the row's first pixel, which places the dither pattern. One thread at a time may call this.
  void reduce(std::span<const std::uint32_t> colors, std::span<std::uint8_t> indices, int x, int y);

 private:
  /// For each entry, a row of 256 shades; −1 where none has been asked for yet.
  using shade_table = std::vector<std::int16_t>;

  native_color shade(shade_table& table, native_color stored, color toward, int share);
  void fill_dither_table();

  l3d::palette palette_;
  shade_table light_table_, fog_table_;
  std::vector<std::uint8_t> dither_table_;  ///< What each level of a channel becomes at each place in the pattern.
  int cube_side_ = 0;                       ///< 0 until there is a cube.
  bool dither_ = false;
};

}  // namespace l3d

#pragma once

#include <l3d/image/image.h>
#include <l3d/raster/blend.h>
#include <l3d/raster/ink.h>

#include <cstdint>

namespace l3d {

/// Whether the ink goes on the image as one palette index.
inline bool has_index(const image& target, ink paint) {
  return target.mode() == color_mode::indexed && (paint.is_native() || paint.value() >> 24 == 255);
}

/// That index.
inline std::uint8_t index_of(ink paint, screen_info_indexed& palette) {
  const native_color native{paint.value()};
  return static_cast<std::uint8_t>(
      (paint.is_native() ? native : palette.ext_to_native(color::unpack(native.value))).value);
}

/// Blending makes colours that nobody named, so it needs a spread of them. Some entries stay free for named ones.
inline void prepare_to_blend(screen_info_indexed& palette) { palette.add_color_cube(32); }

/// Puts an ink on the pixels of an indexed image.
class indexed_plotter {
 public:
  indexed_plotter(image& target, ink paint)
      : palette_{*target.indexed_info()},
        pixels_{target.indexed_pixels()},
        opacity_{paint.is_native() ? 255 : paint.value() >> 24},
        index_{opacity_ == 255 ? index_of(paint, palette_) : std::uint8_t{0}},
        argb_{paint.is_native() ? palette_.palette()[index_].packed() : paint.value()} {}

  void operator()(pixel p, std::uint32_t coverage = 255) const {
    const std::uint32_t opacity = scaled_opacity(opacity_, coverage);
    if (opacity == 255) {
      pixels_[p] = index_;
    } else if (opacity != 0) {
      prepare_to_blend(palette_);
      std::uint32_t expanded = 0;
      palette_.expand({&pixels_[p], 1}, {&expanded, 1});
      expanded = blend(expanded, argb_, opacity);
      palette_.reduce({&expanded, 1}, {&pixels_[p], 1}, p.x, p.y);
    }
  }

 private:
  screen_info_indexed& palette_;
  pixel_view<std::uint8_t> pixels_;
  std::uint32_t opacity_;
  std::uint8_t index_;
  std::uint32_t argb_;
};

/// Calls `draw(plot)`, where `plot(pixel)` puts the ink on one pixel of the image. The kind of image and ink is settled
/// here, once, and `draw` is compiled for each.
template <class Draw>
void with_plotter(image& target, ink paint, Draw draw) {
  if (target.mode() == color_mode::indexed) return draw(indexed_plotter{target, paint});
  const pixel_view<std::uint32_t> pixels = target.true_pixels();
  const std::uint32_t argb = paint.value();
  if (argb >> 24 == 255) return draw([pixels, argb](pixel p) { pixels[p] = argb; });
  draw([pixels, argb](pixel p) { pixels[p] = blend(pixels[p], argb, argb >> 24); });
}

}  // namespace l3d

#pragma once

#include <l3d/image/image.h>
#include <l3d/raster/blend.h>
#include <l3d/raster/ink.h>

#include <cstdint>

namespace l3d {

/// The palette index that an opaque ink stands for.
inline std::uint8_t index_of(ink paint, screen_info_indexed& palette) {
  return static_cast<std::uint8_t>(paint.is_native() ? paint.value()
                                                     : palette.ext_to_native(color::unpack(paint.value())).value);
}

/// Calls `draw(plot)`, where `plot(pixel)` puts the ink on one pixel of the image. The kind of image and ink is settled
/// here, once, and `draw` is compiled for each.
template <class Draw>
void with_plotter(image& target, ink paint, Draw draw) {
  const std::uint32_t argb = paint.value(), alpha = argb >> 24;
  screen_info_indexed* const palette = target.indexed_info();
  if (palette == nullptr && alpha == 255) {
    draw([pixels = target.true_pixels(), argb](pixel p) { pixels[p] = argb; });
  } else if (palette == nullptr) {
    draw([pixels = target.true_pixels(), argb, alpha](pixel p) { pixels[p] = blend(pixels[p], argb, alpha); });
  } else if (paint.is_native() || alpha == 255) {
    draw([pixels = target.indexed_pixels(), index = index_of(paint, *palette)](pixel p) { pixels[p] = index; });
  } else {
    palette->add_color_cube();
    draw([pixels = target.indexed_pixels(), palette, argb, alpha](pixel p) {
      std::uint32_t expanded = 0;
      palette->expand({&pixels[p], 1}, {&expanded, 1});
      expanded = blend(expanded, argb, alpha);
      palette->reduce({&expanded, 1}, {&pixels[p], 1}, p.x, p.y);
    });
  }
}

}  // namespace l3d

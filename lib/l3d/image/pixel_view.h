#pragma once

#include <l3d/math/pixel.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace l3d {

/// Unchecked access to pixels that something else owns.
template <class Pixel>
struct pixel_view {
  Pixel* first = nullptr;
  int width = 0, height = 0;
  std::ptrdiff_t stride = 0;  ///< From one row to the next, in pixels.

  std::span<Pixel> row(int y) const { return {first + y * stride, static_cast<std::size_t>(width)}; }
  Pixel& operator[](pixel p) const { return first[p.y * stride + p.x]; }
  rectangle bounds() const { return {0, 0, width, height}; }

  /// `area` must lie inside this view.
  pixel_view part(const rectangle& area) const {
    return {first + area.y * stride + area.x, area.width, area.height, stride};
  }
};

/// Calls `visit` with each pixel of `area`, row by row.
template <class Visit>
void for_each_pixel(const rectangle& area, Visit visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(pixel{x, y});
  }
}

}  // namespace l3d

#pragma once

#include <l3d/raster/rasterizer_2d.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>
#include <utility>

#include "tests/support/flat_checks.h"

namespace l3d::testing {

using pixel_set = std::set<std::pair<int, int>>;

/// A black picture with its rasterizer.
struct sheet {
  explicit sheet(int width = 64, int height = 64, color_mode mode = color_mode::true_color,
                 std::unique_ptr<rasterizer_2d_imp> imp = make_tiled_rasterizer_2d())
      : picture{width, height, mode}, draw{picture, std::move(imp)} {}

  template <class Visit>
  void for_each_pixel(Visit visit) const {
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) visit(pixel{x, y}, picture.color_at({x, y}));
    }
  }

  pixel_set lit() const {
    pixel_set found;
    for_each_pixel([&](pixel p, color value) {
      if (value != black) found.emplace(p.x, p.y);
    });
    return found;
  }

  /// In pixels, of what was drawn in white.
  double area() const {
    double sum = 0;
    for_each_pixel([&](pixel, color value) { sum += value.g / 255.0; });
    return sum;
  }

  /// The greatest in any channel. A colour matters only as far as it is opaque.
  int difference(const sheet& other) const {
    int greatest = 0;
    for_each_pixel([&](pixel p, color a) {
      const color b = other.picture.color_at(p);
      const int in_color = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
      greatest = std::max({greatest, in_color * std::max(a.a, b.a) / 255, std::abs(a.a - b.a)});
    });
    return greatest;
  }

  image picture;
  rasterizer_2d draw;
};

}  // namespace l3d::testing

#pragma once

#include <l3d/image/image.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace l3d::testing {

/// The greatest difference in any channel.
inline int difference(color a, color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline bool similar(color a, color b, int tolerance = 2) { return difference(a, b) <= tolerance; }

inline int count_pixels(const image& picture, const std::function<bool(pixel, color)>& wanted) {
  int count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) count += wanted({x, y}, picture.color_at({x, y})) ? 1 : 0;
  }
  return count;
}

inline int count_pixels(const image& picture, color wanted) {
  return count_pixels(picture, [wanted](pixel, color found) { return found == wanted; });
}

inline int count_differences(const image& a, const image& b, int tolerance = 0) {
  return count_pixels(a, [&](pixel p, color found) { return !similar(found, b.color_at(p), tolerance); });
}

}  // namespace l3d::testing

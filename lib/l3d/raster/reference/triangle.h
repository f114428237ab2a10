#pragma once

#include <l3d/raster/common/window_polygon.h>
#include <l3d/raster/reference/surface.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace l3d::reference {

/// A triangle in window space: which samples it covers, and how its corners mix there. Positions are in subpixels.
class triangle {
 public:
  triangle(const window_corner& a, const window_corner& b, const window_corner& c)
      : corners_{a, b, c}, area_{edge_function(a, b, c.x, c.y)} {}

  bool empty() const { return area_ == 0; }
  bool clockwise() const { return area_ > 0; }

  /// The pixels that it may touch.
  rectangle bounds() const {
    const auto [left, right] = std::minmax({corners_[0].x, corners_[1].x, corners_[2].x});
    const auto [top, bottom] = std::minmax({corners_[0].y, corners_[1].y, corners_[2].y});
    const int x = left >> subpixel_bits, y = top >> subpixel_bits;
    return {x, y, (right >> subpixel_bits) - x + 1, (bottom >> subpixel_bits) - y + 1};
  }

  // [covers]
  /// A sample exactly on an edge belongs to the triangle below it or to its right, so no sample is drawn twice.
  bool covers(int x, int y) const {
    for (std::size_t i = 0; i < 3; ++i) {
      window_corner from = corners_[i], to = corners_[(i + 1) % 3];
      if (!clockwise()) std::swap(from, to);
      const bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
      if (edge_function(from, to, x, y) < (top_or_left ? 0 : 1)) return false;
    }
    return true;
  }
  // [/covers]

  /// Nearness was divided by w, so it changes evenly across the screen.
  double nearness_at(int x, int y) const {
    const weights share = shares_of_area(x, y);
    const double first = corners_[0].nearness;
    return first + share[1] * (corners_[1].nearness - first) + share[2] * (corners_[2].nearness - first);
  }

  double steepest_change_of_nearness() const {
    return std::max(std::abs(nearness_at(subpixels, 0) - nearness_at(0, 0)),
                    std::abs(nearness_at(0, subpixels) - nearness_at(0, 0)));
  }

  // [weights-at]
  /// Attributes do not change evenly across the screen, but attributes divided by w do, and so does 1/w.
  weights weights_at(double x, double y) const {
    const weights share = shares_of_area(x, y);
    weights over_w{};
    double inverse_w = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const double part = share[corner] * corners_[corner].inverse_w;
      for (std::size_t i = 0; i < 3; ++i) over_w[i] += part * corners_[corner].weights[i];
      inverse_w += part;
    }
    return {over_w[0] / inverse_w, over_w[1] / inverse_w, over_w[2] / inverse_w};
  }
  // [/weights-at]

  /// Where the centre of a pixel lies on the primitive, or on its plane.
  place place_of(pixel p) const {
    const int x = p.x * subpixels + pixel_center.x, y = p.y * subpixels + pixel_center.y;
    return {weights_at(x, y), weights_step(x, y, 1, 0), weights_step(x, y, 0, 1)};
  }

 private:
  /// The rate at which the weights change, for each pixel moved in the direction (dx, dy).
  weights weights_step(int x, int y, int dx, int dy) const {
    const weights before = weights_at(x - dx, y - dy), after = weights_at(x + dx, y + dy);
    const auto rate = [&](std::size_t i) { return (after[i] - before[i]) * subpixels / 2; };
    return {rate(0), rate(1), rate(2)};
  }

  // [edge-function]
  /// Twice the area of the triangle (from, to, p): positive if it runs clockwise. Doubles hold these sums exactly.
  static double edge_function(const window_corner& from, const window_corner& to, double x, double y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  }
  // [/edge-function]

  weights shares_of_area(double x, double y) const {
    const auto& [a, b, c] = corners_;
    return {edge_function(b, c, x, y) / area_, edge_function(c, a, x, y) / area_, edge_function(a, b, x, y) / area_};
  }

  std::array<window_corner, 3> corners_;
  double area_;
};

}  // namespace l3d::reference

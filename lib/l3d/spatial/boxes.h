#pragma once

#include <l3d/math/box.h>

#include <array>
#include <span>

namespace l3d {

constexpr box box_around(std::span<const point> points) {
  box all;
  for (const point& p : points) all.include(p);
  return all;
}

/// Larger on every side, or smaller for a negative margin.
constexpr box grown(const box& b, const vector& margin) { return {b.min - margin, b.max + margin}; }
constexpr box grown(const box& b, double margin) { return grown(b, {margin, margin, margin}); }

/// What lies in both. It may be empty.
constexpr box common_part(const box& a, const box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

/// Boxes that touch overlap.
constexpr bool overlaps(const box& a, const box& b) { return !common_part(a, b).empty(); }

/// The square of the distance between the nearest points of two boxes.
constexpr double squared_gap(const box& a, const box& b) {
  const vector reach = common_part(a, b).size();
  const vector gap{std::min(reach.x, 0.0), std::min(reach.y, 0.0), std::min(reach.z, 0.0)};
  return dot(gap, gap);
}

}  // namespace l3d

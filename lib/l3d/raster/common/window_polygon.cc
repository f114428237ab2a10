#include <l3d/raster/common/window_polygon.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace l3d {
namespace {

/// In doubles, as a huge triangle is cut down to the screen by subtracting nearly equal numbers.
struct clip_corner {
  homogeneous position;
  vector weights;
};

struct clip_polygon {
  std::array<clip_corner, window_polygon::capacity> corners;
  std::size_t size = 0;

  void add(const clip_corner& corner) {
    if (size < corners.size()) corners[size++] = corner;
  }
};

/// A side of the view is a plane in window space, and a clip plane is known by the heights of the corners.
struct clip_side {
  homogeneous plane{0, 0, 0, 0};
  vector heights{};
};

double height_above(const clip_side& side, const clip_corner& corner) {
  const homogeneous &p = corner.position, &plane = side.plane;
  return plane.x * p.x + plane.y * p.y + plane.z * p.z + plane.w * p.w + dot(side.heights, corner.weights);
}

/// Always from the inside outward, so that the two triangles along an edge cut it at the very same point.
clip_corner crossing(const clip_side& plane, const clip_corner& inside, const clip_corner& outside) {
  const double t = height_above(plane, inside) / (height_above(plane, inside) - height_above(plane, outside));
  const auto mix = [t](auto from, auto to) { return from + (to - from) * t; };
  const homogeneous &a = inside.position, &b = outside.position;
  return {{mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)}, mix(inside.weights, outside.weights)};
}

/// One step of Sutherland and Hodgman's method. With fewer than three corners the outline is not closed.
clip_polygon part_above(const clip_side& plane, const clip_polygon& whole) {
  clip_polygon part;
  for (std::size_t i = 0; i < whole.size; ++i) {
    const clip_corner &here = whole.corners[i], &next = whole.corners[(i + 1) % whole.size];
    const bool here_inside = height_above(plane, here) >= 0, next_inside = height_above(plane, next) >= 0;
    if (here_inside) part.add(here);
    if (here_inside == next_inside || (whole.size == 2 && i == 1)) continue;
    part.add(here_inside ? crossing(plane, here, next) : crossing(plane, next, here));
  }
  return part;
}

window_corner snapped(const clip_corner& corner, const guard_band& guard) {
  const homogeneous& p = corner.position;
  const float inverse_w = 1 / static_cast<float>(p.w);
  const auto snap = [inverse_w](double value, float low, float high) {
    return static_cast<int>(std::lrint(std::fmin(std::fmax(static_cast<float>(value) * inverse_w, low), high)));
  };
  const vector& weights = corner.weights;
  return {snap(p.x, guard.left, guard.right),
          snap(p.y, guard.top, guard.bottom),
          static_cast<float>(p.z) * inverse_w,
          inverse_w,
          {weights.x, weights.y, weights.z}};
}

window_corner moved(window_corner corner, int dx, int dy) {
  corner.x += dx;
  corner.y += dy;
  return corner;
}

window_polygon square_around(const window_corner& p, int half) {
  return {{moved(p, -half, -half), moved(p, half, -half), moved(p, half, half), moved(p, -half, half)}, 4};
}

/// Thickened along the minor axis, so that a thin line has one pixel in each column or row, as Bresenham's does.
window_polygon band_along(const window_corner& a, const window_corner& b, int half) {
  const bool mostly_across = std::abs(b.x - a.x) >= std::abs(b.y - a.y);
  const int dx = mostly_across ? 0 : half, dy = mostly_across ? half : 0;
  return {{moved(a, -dx, -dy), moved(b, -dx, -dy), moved(b, dx, dy), moved(a, dx, dy)}, 4};
}

}  // namespace

window_polygon clip_and_snap(std::span<const clip_position> primitive, const guard_band& guard, int half_thickness,
                             std::span<const corner_heights> clip_planes) {
  constexpr std::array<vector, 3> pure_weights{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  clip_polygon polygon;
  for (const clip_position& p : primitive) {
    if (!std::isfinite(double{p.x} + p.y + p.nearness + p.w)) return {};
    polygon.add({{p.x, p.y, p.nearness, p.w}, pure_weights[polygon.size]});
  }

  const std::array<homogeneous, 6> planes{{{0, 0, -1, 1},  // near
                                           {0, 0, 1, 0},   // far
                                           {1, 0, 0, -guard.left},
                                           {-1, 0, 0, guard.right},
                                           {0, 1, 0, -guard.top},
                                           {0, -1, 0, guard.bottom}}};
  const auto cut_by = [&polygon](const clip_side& side) {
    const auto below = [&](const clip_corner& corner) { return height_above(side, corner) < 0; };
    if (std::ranges::any_of(std::span{polygon.corners}.first(polygon.size), below)) polygon = part_above(side, polygon);
  };
  for (const auto& [a, b, c] : clip_planes) cut_by({.heights = {a, b, c}});
  for (const homogeneous& plane : planes) cut_by({plane});
  if (polygon.size < primitive.size()) return {};

  window_polygon result{.size = polygon.size};
  for (std::size_t i = 0; i < polygon.size; ++i) {
    result.corners[i] = snapped(polygon.corners[i], guard);
    if (!(polygon.corners[i].position.w > 0) || !std::isfinite(result.corners[i].nearness)) return {};
  }
  if (primitive.size() == 1) return square_around(result.corners[0], half_thickness);
  if (primitive.size() == 2) return band_along(result.corners[0], result.corners[1], half_thickness);
  return result;
}

}  // namespace l3d

#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/geometry/polygon.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

using coordinate = double point_2d::*;

/// Where a quantity that is `at_a` at `a` and `at_b` at `b` passes zero. It starts from the nearer end, so that a far
/// one costs no precision, and works with halves, so that nothing overflows.
point_2d zero_crossing(const point_2d& a, double at_a, const point_2d& b, double at_b) {
  if (std::abs(at_b) < std::abs(at_a)) return zero_crossing(b, at_b, a, at_a);
  const vector_2d half{b.x / 2 - a.x / 2, b.y / 2 - a.y / 2};
  const double half_change = at_a / 2 - at_b / 2;
  return a + half / half_change * at_a;
}

/// Where the line from `a` to `b` has that value of that coordinate.
point_2d crossing(const point_2d& a, const point_2d& b, coordinate axis, double value) {
  point_2d result = zero_crossing(a, a.*axis - value, b, b.*axis - value);
  result.*axis = value;
  return result;
}

// [sutherland-hodgman]
/// Keeps the part of a polygon where `inside` holds. `cut` gives the point at which an edge passes in or out.
template <class Inside, class Cut>
std::vector<point_2d> clip_to_side(const std::vector<point_2d>& corners, Inside inside, Cut cut) {
  std::vector<point_2d> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const point_2d &from = corners[i], &to = corners[(i + 1) % corners.size()];
    if (inside(from)) kept.push_back(from);
    if (inside(from) != inside(to)) kept.push_back(cut(from, to));
  }
  return kept;
}
// [/sutherland-hodgman]

std::vector<point_2d> if_finite(std::vector<point_2d> corners) {
  if (!std::ranges::all_of(corners, [](const point_2d& p) { return is_finite(p); })) corners.clear();
  return corners;
}

}  // namespace

std::optional<segment_2d> clip_cohen_sutherland(segment_2d line, const box_2d& window) {
  if (!is_finite(line.from) || !is_finite(line.to) || window.empty()) return std::nullopt;
  // [cohen-sutherland]
  const segment_2d whole = line;
  for (int cuts = 0; cuts <= 4; ++cuts) {
    const unsigned from = outcode::of(line.from, window), to = outcode::of(line.to, window);
    if ((from | to) == 0) return line;
    if ((from & to) != 0) break;

    const unsigned code = from != 0 ? from : to;
    const coordinate axis = code & (outcode::left | outcode::right) ? &point_2d::x : &point_2d::y;
    point_2d& outside = from != 0 ? line.from : line.to;
    outside = crossing(whole.from, whole.to, axis, window.nearest_to(outside).*axis);
    if (std::isnan(outside.x + outside.y)) break;  // The slope overflowed.
  }
  return std::nullopt;
  // [/cohen-sutherland]
}

std::optional<segment_2d> clip_liang_barsky(const segment_2d& line, const box_2d& window) {
  const vector_2d step = line.to - line.from;
  if (!is_finite(point_2d{} + step) || window.empty()) return std::nullopt;
  // [liang-barsky]
  // The point at t is inside a side if p·t ≤ q.
  double enter = 0, leave = 1;
  for (const auto& [p, q] : {std::pair{-step.x, line.from.x - window.min.x},
                             {step.x, window.max.x - line.from.x},
                             {-step.y, line.from.y - window.min.y},
                             {step.y, window.max.y - line.from.y}}) {
    if (p < 0) enter = std::max(enter, q / p);
    if (p > 0) leave = std::min(leave, q / p);
    if (enter > leave || (p == 0 && q < 0)) return std::nullopt;
  }
  const auto at = [&](double t) { return window.nearest_to(t == 1 ? line.to : line.from + step * t); };
  return segment_2d{at(enter), at(leave)};
  // [/liang-barsky]
}

std::vector<point_2d> clip_sutherland_hodgman(std::span<const point_2d> corners, std::span<const point_2d> window) {
  if (!is_convex(window)) throw error{"a window to clip a polygon by must be convex"};
  const double inward = signed_area(window) > 0 ? 1 : -1;
  std::vector<point_2d> kept = if_finite({corners.begin(), corners.end()});
  for (std::size_t i = 0; i < window.size(); ++i) {
    const vector_2d side = (window[(i + 1) % window.size()] - window[i]) * inward;
    const auto depth = [&](const point_2d& p) { return cross(side, p - window[i]); };
    kept = clip_to_side(
        kept, [&](const point_2d& p) { return depth(p) >= 0; },
        [&](const point_2d& a, const point_2d& b) { return zero_crossing(a, depth(a), b, depth(b)); });
  }
  return if_finite(std::move(kept));
}

std::vector<point_2d> clip_sutherland_hodgman(std::span<const point_2d> corners, const box_2d& window) {
  if (window.empty()) return {};
  std::vector<point_2d> kept = if_finite({corners.begin(), corners.end()});
  for (const coordinate axis : {&point_2d::x, &point_2d::y}) {
    for (const double inward : {1, -1}) {
      const double border = (inward > 0 ? window.min : window.max).*axis;
      kept = clip_to_side(
          kept, [&](const point_2d& p) { return (p.*axis - border) * inward >= 0; },
          [&](const point_2d& a, const point_2d& b) { return crossing(a, b, axis, border); });
    }
  }
  for (point_2d& p : kept) p = window.nearest_to(p);
  return if_finite(std::move(kept));
}

}  // namespace l3d

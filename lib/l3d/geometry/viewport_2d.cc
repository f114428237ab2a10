#include <l3d/error.h>
#include <l3d/geometry/viewport_2d.h>
#include <l3d/math/transforms_2d.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

point_2d center_of(const world_window& w) { return {(w.left + w.right) / 2, (w.bottom + w.top) / 2}; }
vector_2d size_of(const world_window& w) { return {w.right - w.left, w.top - w.bottom}; }

/// Takes the unit square to the window.
matrix_2d placement_of(const world_window& window) {
  return translation(center_of(window) - point_2d{}) * rotation(window.turn) * scaling(size_of(window)) *
         translation({-0.5, -0.5});
}

bool is_usable(const world_window& window) {
  const vector_2d size = size_of(window);
  return std::isnormal(size.x) && std::isnormal(size.y) && is_finite(placement_of(window) * point_2d{});
}

}  // namespace

std::array<point_2d, 4> world_window::corners() const {
  std::array<point_2d, 4> all = box_2d{{0, 0}, {1, 1}}.corners();
  for (point_2d& corner : all) corner = placement_of(*this) * corner;
  return all;
}

viewport_2d::viewport_2d(const world_window& window, const rectangle& area, aspect fit)
    : window_{window}, shown_{box_of(area)} {
  if (!is_usable(window)) throw error{"a world window needs a finite width and height, and neither may be zero"};
  if (area.empty()) throw error{"a viewport needs at least one pixel"};
  if (fit == aspect::stretch) return;

  const double shape = std::abs(size_of(window).x / size_of(window).y);
  const vector_2d half =
      vector_2d{std::min<double>(area.width, area.height * shape), std::min<double>(area.height, area.width / shape)} /
      2;
  shown_ = {shown_.center() - half, shown_.center() + half};
}

rectangle viewport_2d::area() const {
  const long left = std::lround(shown_.min.x), top = std::lround(shown_.min.y);
  return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(std::lround(shown_.max.x) - left),
          static_cast<int>(std::lround(shown_.max.y) - top)};
}

// [window-to-viewport]
matrix_2d viewport_2d::world_to_device() const {
  const vector_2d size = size_of(window_);
  return translation({0.5, 0.5}) * scaling({1 / size.x, 1 / size.y}) * rotation(-window_.turn) *
         translation(point_2d{} - center_of(window_));
}

matrix_2d viewport_2d::device_to_pixels() const {
  return translation({shown_.min.x, shown_.max.y}) * scaling({shown_.size().x, -shown_.size().y});
}
// [/window-to-viewport]

matrix_2d viewport_2d::device_to_world() const { return placement_of(window_); }

point_2d viewport_2d::to_world(const point_2d& in_pixels) const {
  const vector_2d size = shown_.size();
  return device_to_world() * point_2d{(in_pixels.x - shown_.min.x) / size.x, (shown_.max.y - in_pixels.y) / size.y};
}

void viewport_2d::pan(const vector_2d& pixels) {
  move_window(to_world(shown_.center() - pixels), size_of(window_), window_.turn);
}

void viewport_2d::zoom(double factor, const point_2d& fixed) {
  move_window(lerp(to_world(fixed), center_of(window_), 1 / factor), size_of(window_) / factor, window_.turn);
}

void viewport_2d::turn(angle by) { move_window(center_of(window_), size_of(window_), window_.turn + by); }

void viewport_2d::move_window(const point_2d& center, const vector_2d& size, angle turn) {
  const point_2d low = center - size / 2, high = center + size / 2;
  const world_window moved{low.x, high.x, low.y, high.y, turn};
  // Far enough in, the window's sides are lost in the rounding of its place; far enough out, its area overflows.
  const double shorter = std::min(std::abs(size.x), std::abs(size.y));
  const bool precise = shorter > 1e-9 * length(center - point_2d{}) && std::isnormal(size.x * size.y * 16);
  if (is_usable(moved) && precise) window_ = moved;
}

}  // namespace l3d

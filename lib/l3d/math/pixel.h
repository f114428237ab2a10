#pragma once

#include <l3d/math/point.h>

#include <algorithm>
#include <cstdint>

namespace l3d {

/// Names a pixel: (0, 0) is at the top left and y grows downward.
struct pixel {
  int x = 0, y = 0;

  constexpr point_2d center() const { return {x + 0.5, y + 0.5}; }
  friend constexpr bool operator==(const pixel&, const pixel&) = default;
};

/// A `pixel` also serves as a step of so many columns and rows.
constexpr pixel operator+(pixel a, pixel b) { return {a.x + b.x, a.y + b.y}; }
constexpr pixel operator-(pixel a, pixel b) { return {a.x - b.x, a.y - b.y}; }
constexpr pixel& operator+=(pixel& p, pixel step) { return p = p + step; }
constexpr pixel& operator-=(pixel& p, pixel step) { return p = p - step; }

/// The pixels from (x, y) up to, but not including, (x + width, y + height).
struct rectangle {
  int x = 0, y = 0, width = 0, height = 0;

  constexpr std::int64_t right() const { return std::int64_t{x} + width; }
  constexpr std::int64_t bottom() const { return std::int64_t{y} + height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool contains(pixel p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  constexpr double aspect() const { return static_cast<double>(width) / height; }
  friend constexpr bool operator==(const rectangle&, const rectangle&) = default;
};

constexpr rectangle intersection(const rectangle& a, const rectangle& b) {
  const int left = std::max(a.x, b.x), top = std::max(a.y, b.y);
  const std::int64_t width = std::min(a.right(), b.right()) - left, height = std::min(a.bottom(), b.bottom()) - top;
  if (width <= 0 || height <= 0) return {};
  return {left, top, static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace l3d

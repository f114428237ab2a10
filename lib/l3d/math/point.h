#pragma once

#include <l3d/math/vector.h>

#include <type_traits>

namespace l3d {

/// A place in space. Its homogeneous w is 1. Points do not add, but their difference is a vector.
struct point {
  double x = 0, y = 0, z = 0;

  constexpr point() = default;
  constexpr point(double x, double y, double z) : x{x}, y{y}, z{z} {}
  friend constexpr bool operator==(const point&, const point&) = default;
};

/// A place in the plane.
struct point_2d {
  double x = 0, y = 0;

  constexpr point_2d() = default;
  constexpr point_2d(double x, double y) : x{x}, y{y} {}
  friend constexpr bool operator==(const point_2d&, const point_2d&) = default;
};

constexpr vector operator-(const point& a, const point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr point operator+(const point& p, const vector& v) { return {p.x + v.x, p.y + v.y, p.z + v.z}; }
constexpr vector_2d operator-(const point_2d& a, const point_2d& b) { return {a.x - b.x, a.y - b.y}; }
constexpr point_2d operator+(const point_2d& p, const vector_2d& v) { return {p.x + v.x, p.y + v.y}; }

inline bool is_finite(const point& p) { return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z); }
inline bool is_finite(const point_2d& p) { return std::isfinite(p.x) && std::isfinite(p.y); }

template <class Point>
concept any_point = std::is_same_v<Point, point> || std::is_same_v<Point, point_2d>;

// clang-format off
template <any_point P, any_vector V> constexpr P operator-(const P& p, const V& v) { return p + -v; }
template <any_point P, any_vector V> constexpr P& operator+=(P& p, const V& v) { return p = p + v; }
template <any_point P, any_vector V> constexpr P& operator-=(P& p, const V& v) { return p = p - v; }
template <any_point P> constexpr P lerp(const P& a, const P& b, double t) { return a + (b - a) * t; }
template <any_point P> double distance(const P& a, const P& b) { return length(b - a); }
// clang-format on

/// A point or vector with its fourth coordinate spelt out, as a projection leaves it.
struct homogeneous {
  double x = 0, y = 0, z = 0, w = 1;

  constexpr homogeneous() = default;
  constexpr homogeneous(double x, double y, double z, double w) : x{x}, y{y}, z{z}, w{w} {}
  constexpr explicit homogeneous(const point& p) : homogeneous{p.x, p.y, p.z, 1} {}
  constexpr explicit homogeneous(const vector& v) : homogeneous{v.x, v.y, v.z, 0} {}
  friend constexpr bool operator==(const homogeneous&, const homogeneous&) = default;
};

/// The homogeneous divide. With w = 0 the result is infinite or NaN.
constexpr point divided(const homogeneous& h) { return {h.x / h.w, h.y / h.w, h.z / h.w}; }

}  // namespace l3d

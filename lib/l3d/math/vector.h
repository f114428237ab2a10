#pragma once

#include <cmath>
#include <type_traits>

namespace l3d {

/// A direction and a length in space. Its homogeneous w is 0, so translations leave it alone.
struct vector {
  double x = 0, y = 0, z = 0;

  // Constructors rather than aggregates, so that the number of values in braces tells 2D from 3D.
  constexpr vector() = default;
  constexpr vector(double x, double y, double z) : x{x}, y{y}, z{z} {}
  friend constexpr bool operator==(const vector&, const vector&) = default;
};

/// A direction and a length in the plane.
struct vector_2d {
  double x = 0, y = 0;

  constexpr vector_2d() = default;
  constexpr vector_2d(double x, double y) : x{x}, y{y} {}
  friend constexpr bool operator==(const vector_2d&, const vector_2d&) = default;
};

constexpr vector operator+(const vector& a, const vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr vector operator*(const vector& v, double factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
constexpr vector operator*(double factor, const vector& v) { return v * factor; }
constexpr vector operator/(const vector& v, double divisor) { return {v.x / divisor, v.y / divisor, v.z / divisor}; }
constexpr double dot(const vector& a, const vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Perpendicular to both, by the right-hand rule, and as long as their parallelogram's area.
constexpr vector cross(const vector& a, const vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr vector_2d operator+(const vector_2d& a, const vector_2d& b) { return {a.x + b.x, a.y + b.y}; }
constexpr vector_2d operator*(const vector_2d& v, double factor) { return {v.x * factor, v.y * factor}; }
constexpr vector_2d operator*(double factor, const vector_2d& v) { return v * factor; }
constexpr vector_2d operator/(const vector_2d& v, double divisor) { return {v.x / divisor, v.y / divisor}; }
constexpr double dot(const vector_2d& a, const vector_2d& b) { return a.x * b.x + a.y * b.y; }

/// The signed area of their parallelogram: positive if `b` lies counter-clockwise of `a`, with y up.
constexpr double cross(const vector_2d& a, const vector_2d& b) { return a.x * b.y - a.y * b.x; }

template <class Vector>
concept any_vector = std::is_same_v<Vector, vector> || std::is_same_v<Vector, vector_2d>;

// clang-format off
template <any_vector V> constexpr V operator-(const V& v) { return v * -1; }
template <any_vector V> constexpr V operator-(const V& a, const V& b) { return a + -b; }
template <any_vector V> constexpr V& operator+=(V& a, const V& b) { return a = a + b; }
template <any_vector V> constexpr V& operator-=(V& a, const V& b) { return a = a - b; }
template <any_vector V> constexpr V& operator*=(V& v, double factor) { return v = v * factor; }
template <any_vector V> double length(const V& v) { return std::sqrt(dot(v, v)); }
// clang-format on

/// The same direction at length 1. The zero vector stays zero.
template <any_vector V>
V normalized(const V& v) {
  const double squared = dot(v, v);
  if (squared > 1e-300 && squared < 1e300) return v / std::sqrt(squared);
  const V in_range = v * (squared < 1 ? 0x1p600 : 0x1p-600);  // Its square had underflowed or overflowed.
  return length(in_range) > 0 ? in_range / length(in_range) : v;
}

/// Some vector of length 1 at right angles to `v`.
inline vector perpendicular(const vector& v) {
  return normalized(cross(v, std::abs(v.x) < std::abs(v.y) ? vector{1, 0, 0} : vector{0, 1, 0}));
}

}  // namespace l3d

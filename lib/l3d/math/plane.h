#pragma once

#include <l3d/math/matrix.h>
#include <l3d/math/ray.h>

#include <optional>

namespace l3d {

/// The points p with normal·p + offset = 0. Its front is the side that the normal points to.
class plane {
 public:
  /// Throws if the normal has no length.
  plane(const point& on_it, const vector& normal);

  /// Seen from the front, the points go counter-clockwise. Throws if they lie on one line.
  plane(const point& a, const point& b, const point& c) : plane{a, cross(b - a, c - a)} {}

  /// Of length 1.
  const vector& normal() const { return normal_; }
  double offset() const { return offset_; }

  /// Positive in front of the plane.
  double signed_distance(const point& p) const { return dot(normal_, p - point{}) + offset_; }
  point nearest_point(const point& p) const { return p - normal_ * signed_distance(p); }

  friend bool operator==(const plane&, const plane&) = default;

 private:
  vector normal_;
  double offset_;
};

/// The plane after the affine transform `m`. Throws if that flattens it to a line.
plane operator*(const matrix& m, const plane& p);

/// The t at which the ray meets the plane, from either side.
std::optional<double> intersection(const ray& r, const plane& p);

/// Swaps the two sides of `mirror`.
matrix reflection(const plane& mirror);

}  // namespace l3d

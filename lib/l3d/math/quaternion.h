#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>

namespace l3d {

/// w + xi + yj + zk. One of length 1 is a rotation, in a form that is easy to blend and to keep free of drift.
struct quaternion {
  double w = 1, x = 0, y = 0, z = 0;

  /// Throws if the axis has no length.
  static quaternion about(const vector& axis, angle turn);

  /// The shortest turn from one direction to another. Throws if either has no length.
  static quaternion between(const vector& from, const vector& to);

  /// The upper left 3×3 of `m` must be a rotation.
  static quaternion of(const matrix& m);

  friend constexpr bool operator==(const quaternion&, const quaternion&) = default;
};

/// As with matrices, `a * b` turns by `b` first.
quaternion operator*(const quaternion& a, const quaternion& b);

/// Turns `v`. `q` must have length 1.
vector operator*(const quaternion& q, const vector& v);

/// The opposite rotation.
constexpr quaternion conjugate(const quaternion& q) { return {q.w, -q.x, -q.y, -q.z}; }
constexpr double dot(const quaternion& a, const quaternion& b) { return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z; }

/// Zero becomes the rotation that does nothing.
quaternion normalized(const quaternion& q);

/// Goes from `a` at t = 0 to `b` at t = 1 the short way round, at an even speed.
quaternion slerp(const quaternion& a, const quaternion& b, double t);

/// `q` may have any length.
matrix rotation(const quaternion& q);

}  // namespace l3d

#pragma once

#include <l3d/math/matrix.h>
#include <l3d/math/quaternion.h>

namespace l3d {

/// A transform in three parts that can each be blended: it scales, then turns, then moves.
struct pose {
  vector translation{};
  quaternion rotation{};
  vector scale{1, 1, 1};

  /// Takes the affine transform `m` apart. A mirror gives a negative x scale, and shear is lost.
  static pose of(const matrix& m);

  friend constexpr bool operator==(const pose&, const pose&) = default;
};

matrix to_matrix(const pose& placed);

/// Goes from `a` at t = 0 to `b` at t = 1, turning the short way round.
pose blend(const pose& a, const pose& b, double t);

}  // namespace l3d

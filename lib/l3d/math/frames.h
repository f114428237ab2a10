#pragma once

#include <l3d/math/matrix.h>

namespace l3d {

// A matrix is a coordinate system: its columns are the three axes and the origin. M·P takes a point from that system
// to the world, and M⁻¹·P takes it back.

/// The matrix of the coordinate system with this origin and these axes, all given in world coordinates.
// clang-format off
constexpr matrix frame(const point& origin, const vector& x, const vector& y, const vector& z) {
  return {x.x, y.x, z.x, origin.x,
          x.y, y.y, z.y, origin.y,
          x.z, y.z, z.z, origin.z,
          0,   0,   0,   1};
}
// clang-format on

constexpr vector x_axis(const matrix& m) { return {m(0, 0), m(1, 0), m(2, 0)}; }
constexpr vector y_axis(const matrix& m) { return {m(0, 1), m(1, 1), m(2, 1)}; }
constexpr vector z_axis(const matrix& m) { return {m(0, 2), m(1, 2), m(2, 2)}; }
constexpr point origin(const matrix& m) { return {m(0, 3), m(1, 3), m(2, 3)}; }

/// Takes a point's coordinates in the frame `from` to its coordinates in the frame `to`. Throws if `to` is singular.
matrix change_of_frame(const matrix& from, const matrix& to);

/// No vector grows by more than this factor under `m`. It is exact for a scaling followed by a rotation.
double largest_scale(const matrix& m);

/// With x to the right and y up, z points at the viewer in a right-handed system and away in a left-handed one.
enum class handedness { right, left };

/// The same thing, described in a system of the other hand: z changes its sign.
constexpr point other_hand(const point& p) { return {p.x, p.y, -p.z}; }
constexpr vector other_hand(const vector& v) { return {v.x, v.y, -v.z}; }
matrix other_hand(const matrix& m);

/// Direct3D and many books write points as rows, to the left of the matrix: p·A·B applies A first. Their matrices are
/// the transposes of ours.
constexpr matrix to_row_vectors(const matrix& m) { return transposed(m); }
constexpr matrix from_row_vectors(const matrix& m) { return transposed(m); }
constexpr homogeneous operator*(const homogeneous& row, const matrix& m) { return transposed(m) * row; }

}  // namespace l3d

#pragma once

#include <l3d/math/point.h>
#include <l3d/math/vector.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

namespace l3d {

/// An N×N matrix that acts on column vectors: `a * b * p` applies `b` first.
template <std::size_t N>
class square_matrix {
 public:
  /// The identity.
  constexpr square_matrix() {
    for (std::size_t i = 0; i < N; ++i) (*this)(i, i) = 1;
  }

  /// All N·N values, row by row, as they are written on paper.
  template <std::convertible_to<double>... Values>
    requires(sizeof...(Values) == N * N)
  constexpr square_matrix(Values... values) : values_{static_cast<double>(values)...} {}

  constexpr double& operator()(std::size_t row, std::size_t column) { return values_[row * N + column]; }
  constexpr double operator()(std::size_t row, std::size_t column) const { return values_[row * N + column]; }

  friend constexpr bool operator==(const square_matrix&, const square_matrix&) = default;

 private:
  std::array<double, N * N> values_{};
};

using matrix = square_matrix<4>;     ///< A homogeneous transform of space.
using matrix_2d = square_matrix<3>;  ///< A homogeneous transform of the plane.

template <std::size_t N>
constexpr square_matrix<N> operator*(const square_matrix<N>& a, const square_matrix<N>& b) {
  square_matrix<N> product;
  for (std::size_t row = 0; row < N; ++row) {
    for (std::size_t column = 0; column < N; ++column) {
      double sum = a(row, 0) * b(0, column);
#pragma GCC unroll 4
      for (std::size_t i = 1; i < N; ++i) sum += a(row, i) * b(i, column);
      product(row, column) = sum;
    }
  }
  return product;
}

template <std::size_t N>
constexpr square_matrix<N> transposed(const square_matrix<N>& m) {
  square_matrix<N> result;
  for (std::size_t row = 0; row < N; ++row) {
    for (std::size_t column = 0; column < N; ++column) result(row, column) = m(column, row);
  }
  return result;
}

/// The factor by which `m` scales volume; negative if it mirrors. N is 3 or 4.
template <std::size_t N>
double determinant(const square_matrix<N>& m);

/// The transform that undoes `m`, or nothing if `m` is singular to within rounding, or not finite. N is 3 or 4.
template <std::size_t N>
std::optional<square_matrix<N>> inverse(const square_matrix<N>& m);

constexpr homogeneous operator*(const matrix& m, const homogeneous& h) {
  const auto row = [&](std::size_t i) { return m(i, 0) * h.x + m(i, 1) * h.y + m(i, 2) * h.z + m(i, 3) * h.w; };
  return {row(0), row(1), row(2), row(3)};
}

/// Includes the homogeneous divide. To see w, multiply by `homogeneous{p}`.
constexpr point operator*(const matrix& m, const point& p) { return divided(m * homogeneous{p}); }

constexpr vector operator*(const matrix& m, const vector& v) {
  const homogeneous h = m * homogeneous{v};
  return {h.x, h.y, h.z};
}

constexpr vector_2d operator*(const matrix_2d& m, const vector_2d& v) {
  return {m(0, 0) * v.x + m(0, 1) * v.y, m(1, 0) * v.x + m(1, 1) * v.y};
}

constexpr point_2d operator*(const matrix_2d& m, const point_2d& p) {
  const auto row = [&](std::size_t i) { return m(i, 0) * p.x + m(i, 1) * p.y + m(i, 2); };
  return {row(0) / row(2), row(1) / row(2)};
}

/// Whether the affine transform `m` turns right hands into left hands.
bool mirrors(const matrix& m);

/// Carries normals along with the affine transform `m`, so that they stay perpendicular to their surface and on its
/// outside. It does not keep their length.
matrix normal_matrix(const matrix& m);

}  // namespace l3d

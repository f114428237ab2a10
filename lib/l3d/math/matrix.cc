#include <l3d/math/frames.h>
#include <l3d/math/matrix.h>

#include <cmath>
#include <limits>

namespace l3d {
namespace {

/// `m` without one row and one column.
template <std::size_t N>
square_matrix<N - 1> submatrix(const square_matrix<N>& m, std::size_t without_row, std::size_t without_column) {
  square_matrix<N - 1> rest;
  for (std::size_t row = 0; row < N - 1; ++row) {
    for (std::size_t column = 0; column < N - 1; ++column) {
      rest(row, column) = m(row < without_row ? row : row + 1, column < without_column ? column : column + 1);
    }
  }
  return rest;
}

/// A determinant, and the sum of its terms' sizes, which tells how much of it may be rounding error.
struct expansion {
  double value = 0;
  double magnitude = 0;
};

template <std::size_t N>
expansion expand_first_row(const square_matrix<N>& m) {
  if constexpr (N == 1) {
    return {m(0, 0), std::abs(m(0, 0))};
  } else {
    expansion sum;
    for (std::size_t column = 0; column < N; ++column) {
      const expansion minor = expand_first_row(submatrix(m, 0, column));
      sum.value += (column % 2 == 0 ? 1 : -1) * m(0, column) * minor.value;
      sum.magnitude += std::abs(m(0, column)) * minor.magnitude;
    }
    return sum;
  }
}

}  // namespace

template <std::size_t N>
double determinant(const square_matrix<N>& m) {
  return expand_first_row(m).value;
}

template <std::size_t N>
std::optional<square_matrix<N>> inverse(const square_matrix<N>& m) {
  // A relative test: a scaling by 1e-9 has a tiny determinant and a perfectly good inverse.
  const expansion whole = expand_first_row(m);
  const double rounding = 4 * N * std::numeric_limits<double>::epsilon() * whole.magnitude;
  if (!std::isfinite(whole.value) || std::abs(whole.value) <= rounding) return std::nullopt;

  square_matrix<N> result;
  for (std::size_t row = 0; row < N; ++row) {
    for (std::size_t column = 0; column < N; ++column) {
      const double sign = (row + column) % 2 == 0 ? 1 : -1;
      result(column, row) = sign * expand_first_row(submatrix(m, row, column)).value / whole.value;
    }
  }
  return result;
}

template double determinant(const matrix&);
template double determinant(const matrix_2d&);
template std::optional<matrix> inverse(const matrix&);
template std::optional<matrix_2d> inverse(const matrix_2d&);

bool mirrors(const matrix& m) { return dot(x_axis(m), cross(y_axis(m), z_axis(m))) < 0; }

matrix normal_matrix(const matrix& m) {
  // The inverse transpose without its division, so that a model scaled flat still has normals.
  const vector a = x_axis(m), b = y_axis(m), c = z_axis(m);
  const vector x = cross(b, c), y = cross(c, a), z = cross(a, b);
  const double size = std::sqrt((dot(x, x) + dot(y, y) + dot(z, z)) / 3);
  const double scale = size > 0 ? std::copysign(1 / size, dot(a, x)) : 0;
  return frame({}, x * scale, y * scale, z * scale);
}

}  // namespace l3d

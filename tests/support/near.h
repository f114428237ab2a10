#pragma once

#include <l3d/math/matrix.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

namespace l3d::testing {

// For BOOST_TEST(near(a, b)). A failure shows both values.

inline boost::test_tools::assertion_result near(const vector& a, const vector& b, double tolerance = 1e-9) {
  boost::test_tools::assertion_result result{length(a - b) <= tolerance};
  if (!result) result.message() << a.x << ' ' << a.y << ' ' << a.z << " is not " << b.x << ' ' << b.y << ' ' << b.z;
  return result;
}

inline boost::test_tools::assertion_result near(const point& a, const point& b, double tolerance = 1e-9) {
  return near(a - point{}, b - point{}, tolerance);
}

template <std::size_t N>
boost::test_tools::assertion_result near(const square_matrix<N>& a, const square_matrix<N>& b,
                                         double tolerance = 1e-9) {
  boost::test_tools::assertion_result result{true};
  for (std::size_t i = 0; i < N * N; ++i) {
    const double left = a(i / N, i % N), right = b(i / N, i % N);
    if (std::abs(left - right) <= tolerance * (1 + std::abs(right))) continue;
    result = false;
    result.message() << " (" << i / N << ", " << i % N << "): " << left << " is not " << right;
  }
  return result;
}

}  // namespace l3d::testing

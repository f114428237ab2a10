#include <l3d/error.h>
#include <l3d/math/frames.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <cmath>

namespace l3d {

matrix change_of_frame(const matrix& from, const matrix& to) {
  const std::optional<matrix> world_to_target = inverse(to);
  if (!world_to_target) throw error{"change_of_frame: the axes of the new frame lie in one plane"};
  return *world_to_target * from;
}

double largest_scale(const matrix& m) {
  // The square of the answer is the largest eigenvalue of MᵀM, and no eigenvalue exceeds the largest row sum.
  const vector x = x_axis(m), y = y_axis(m), z = z_axis(m);
  const double xy = std::abs(dot(x, y)), yz = std::abs(dot(y, z)), zx = std::abs(dot(z, x));
  return std::sqrt(std::max({dot(x, x) + xy + zx, dot(y, y) + xy + yz, dot(z, z) + yz + zx}));
}

matrix other_hand(const matrix& m) {
  const matrix flip = scaling({1, 1, -1});
  return flip * m * flip;
}

}  // namespace l3d

#include <l3d/math/box.h>
#include <l3d/math/frames.h>

#include <cmath>

namespace l3d {

box operator*(const matrix& m, const box& b) {
  if (b.empty()) return b;
  const vector half = b.size() / 2;
  const auto reach = [&](std::size_t row) {
    return std::abs(m(row, 0)) * half.x + std::abs(m(row, 1)) * half.y + std::abs(m(row, 2)) * half.z;
  };
  const point center = origin(m) + m * (b.center() - point{});
  const vector new_half{reach(0), reach(1), reach(2)};
  return {center - new_half, center + new_half};
}

}  // namespace l3d

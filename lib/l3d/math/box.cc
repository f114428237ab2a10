#include <l3d/math/box.h>
#include <l3d/math/frames.h>

#include <algorithm>

namespace l3d {

box operator*(const matrix& m, const box& b) {
  if (b.empty()) return b;
  // Term by term, rather than from the centre, in which one very distant side would drown the other.
  box moved{origin(m), origin(m)};
  const auto add_term = [&moved](const vector& axis, double low, double high) {
    const vector p = axis * low, q = axis * high;
    moved.min += vector{std::min(p.x, q.x), std::min(p.y, q.y), std::min(p.z, q.z)};
    moved.max += vector{std::max(p.x, q.x), std::max(p.y, q.y), std::max(p.z, q.z)};
  };
  add_term(x_axis(m), b.min.x, b.max.x);
  add_term(y_axis(m), b.min.y, b.max.y);
  add_term(z_axis(m), b.min.z, b.max.z);
  return moved;
}

}  // namespace l3d

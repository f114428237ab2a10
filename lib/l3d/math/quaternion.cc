#include <l3d/error.h>
#include <l3d/math/frames.h>
#include <l3d/math/quaternion.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d {
namespace {

vector vector_part(const quaternion& q) { return {q.x, q.y, q.z}; }
quaternion from_parts(double w, const vector& v) { return {w, v.x, v.y, v.z}; }

}  // namespace

quaternion quaternion::about(const vector& axis, angle turn) {
  if (axis == vector{}) throw error{"quaternion: the axis has no length"};
  return from_parts(cos(turn / 2), normalized(axis) * sin(turn / 2));
}

quaternion quaternion::between(const vector& from, const vector& to) {
  if (from == vector{} || to == vector{}) throw error{"quaternion: a direction has no length"};
  const vector start = normalized(from), halfway = start + normalized(to);
  if (length(halfway) < 1e-8) return about(perpendicular(start), 180_deg);
  return normalized(from_parts(dot(start, halfway), cross(start, halfway)));
}

quaternion quaternion::of(const matrix& m) {
  // Each candidate is the answer times 4w, 4x, 4y or 4z. The longest has lost least to rounding.
  const double wx = m(2, 1) - m(1, 2), wy = m(0, 2) - m(2, 0), wz = m(1, 0) - m(0, 1);
  const double xy = m(0, 1) + m(1, 0), xz = m(0, 2) + m(2, 0), yz = m(1, 2) + m(2, 1);
  const std::array<quaternion, 4> candidates{{{1 + m(0, 0) + m(1, 1) + m(2, 2), wx, wy, wz},
                                              {wx, 1 + m(0, 0) - m(1, 1) - m(2, 2), xy, xz},
                                              {wy, xy, 1 - m(0, 0) + m(1, 1) - m(2, 2), yz},
                                              {wz, xz, yz, 1 - m(0, 0) - m(1, 1) + m(2, 2)}}};
  return normalized(std::ranges::max(candidates, {}, [](const quaternion& q) { return dot(q, q); }));
}

// [product]
quaternion operator*(const quaternion& a, const quaternion& b) {
  const vector u = vector_part(a), v = vector_part(b);
  return from_parts(a.w * b.w - dot(u, v), a.w * v + b.w * u + cross(u, v));
}

vector operator*(const quaternion& q, const vector& v) { return vector_part(q * from_parts(0, v) * conjugate(q)); }
// [/product]

quaternion normalized(const quaternion& q) {
  const double size = std::sqrt(dot(q, q));
  return size > 0 ? from_parts(q.w / size, vector_part(q) / size) : quaternion{};
}

// [slerp]
quaternion slerp(const quaternion& a, const quaternion& b, double t) {
  // q and −q are the same rotation; the one with w ≥ 0 takes the short way.
  const quaternion step = conjugate(a) * b;
  const vector axis = vector_part(step) * std::copysign(1.0, step.w);
  if (axis == vector{}) return a;
  return a * quaternion::about(axis, radians(2 * std::atan2(length(axis), std::abs(step.w))) * t);
}
// [/slerp]

// The columns are q·(1, 0, 0), q·(0, 1, 0) and q·(0, 0, 1), multiplied out.
matrix rotation(const quaternion& q) {
  const auto [w, x, y, z] = q;
  const double s = dot(q, q) > 0 ? 2 / dot(q, q) : 0;
  return frame({}, {1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
               {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
               {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)});
}

}  // namespace l3d

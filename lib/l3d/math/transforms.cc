#include <l3d/error.h>
#include <l3d/math/transforms.h>

#include <cmath>

namespace l3d {

// clang-format off
matrix translation(const vector& offset) {
  return {1, 0, 0, offset.x,
          0, 1, 0, offset.y,
          0, 0, 1, offset.z,
          0, 0, 0, 1};
}

matrix scaling(const vector& factors) {
  return {factors.x, 0,         0,         0,
          0,         factors.y, 0,         0,
          0,         0,         factors.z, 0,
          0,         0,         0,         1};
}

matrix scaling(double factor) { return scaling({factor, factor, factor}); }

matrix rotation_x(angle turn) {
  const double c = cos(turn), s = sin(turn);
  return {1, 0,  0, 0,
          0, c, -s, 0,
          0, s,  c, 0,
          0, 0,  0, 1};
}

matrix rotation_y(angle turn) {
  const double c = cos(turn), s = sin(turn);
  return { c, 0, s, 0,
           0, 1, 0, 0,
          -s, 0, c, 0,
           0, 0, 0, 1};
}

matrix rotation_z(angle turn) {
  const double c = cos(turn), s = sin(turn);
  return {c, -s, 0, 0,
          s,  c, 0, 0,
          0,  0, 1, 0,
          0,  0, 0, 1};
}

matrix rotation(const vector& axis, angle turn) {
  if (axis == vector{}) throw error{"rotation: the axis has no length"};
  const auto [x, y, z] = normalized(axis);
  const double c = cos(turn), s = sin(turn), t = 1 - c;
  return {t * x * x + c,     t * x * y - s * z, t * x * z + s * y, 0,
          t * x * y + s * z, t * y * y + c,     t * y * z - s * x, 0,
          t * x * z - s * y, t * y * z + s * x, t * z * z + c,     0,
          0,                 0,                 0,                 1};
}

matrix about(const point& pivot, const matrix& m) {
  return translation(pivot - point{}) * m * translation(point{} - pivot);
}

matrix shear(const shear_factors& factors) {
  return {1,              factors.x_by_y, factors.x_by_z, 0,
          factors.y_by_x, 1,              factors.y_by_z, 0,
          factors.z_by_x, factors.z_by_y, 1,              0,
          0,              0,              0,              1};
}

matrix look_at(const point& eye, const point& target, const vector& up) {
  if (eye == target) throw error{"look_at: the eye and the target are the same point"};
  const vector back = normalized(eye - target);
  vector right = cross(normalized(up), back);
  // Along `up`, every roll is as good as another. This one keeps x to the right when looking down y or z.
  if (length(right) < 1e-9) {
    const vector across = std::abs(back.x) < 0.9 ? vector{1, 0, 0} : vector{0, 0, -1};
    right = across - back * dot(across, back);
  }
  right = normalized(right);
  const vector top = cross(back, right);
  const matrix turn{right.x, right.y, right.z, 0,
                    top.x,   top.y,   top.z,   0,
                    back.x,  back.y,  back.z,  0,
                    0,       0,       0,       1};
  return turn * translation(point{} - eye);
}
// clang-format on

}  // namespace l3d

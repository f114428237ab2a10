#include <l3d/error.h>
#include <l3d/math/projections.h>

#include <cmath>

namespace l3d {
namespace {

void require_volume(double width, double height, double depth) {
  if (!std::isnormal(width) || !std::isnormal(height)) throw error{"projection: the view has no width or no height"};
  if (!std::isnormal(depth) || depth < 0) throw error{"projection: far must be finite and greater than near"};
}

}  // namespace

matrix perspective(angle vertical_field_of_view, double aspect, double near, double far) {
  if (!(vertical_field_of_view > 0_deg && vertical_field_of_view < 180_deg)) {
    throw error{"projection: the field of view must lie between 0 and 180 degrees"};
  }
  const double top = near * tan(vertical_field_of_view / 2);
  return frustum(-top * aspect, top * aspect, -top, top, near, far);
}

// clang-format off
matrix frustum(double left, double right, double bottom, double top, double near, double far) {
  if (!(near > 0)) throw error{"projection: near must be greater than 0"};
  const double width = right - left, height = top - bottom, depth = far - near;
  require_volume(width, height, depth);
  return {2 * near / width, 0,                 (right + left) / width,  0,
          0,                2 * near / height, (top + bottom) / height, 0,
          0,                0,                 -(far + near) / depth,   -2 * far * near / depth,
          0,                0,                 -1,                      0};
}

matrix orthographic(double left, double right, double bottom, double top, double near, double far) {
  const double width = right - left, height = top - bottom, depth = far - near;
  require_volume(width, height, depth);
  return {2 / width, 0,          0,          -(right + left) / width,
          0,         2 / height, 0,          -(top + bottom) / height,
          0,         0,          -2 / depth, -(far + near) / depth,
          0,         0,          0,          1};
}

matrix viewport(const rectangle& area) {
  const double half_width = area.width / 2.0, half_height = area.height / 2.0;
  return {half_width, 0,            0,   area.x + half_width,
          0,          -half_height, 0,   area.y + half_height,
          0,          0,            0.5, 0.5,
          0,          0,            0,   1};
}
// clang-format on

}  // namespace l3d

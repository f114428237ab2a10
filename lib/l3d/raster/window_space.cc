#include <l3d/image/image.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/window_space.h>

#include <cmath>

namespace l3d {
namespace {

guard_band guard_band_around(const rectangle& picture) {
  // Wide enough for the largest picture and a thick point at its edge.
  constexpr int reach = image::max_side / 2 + 64;
  const auto in_subpixels = [](int pixels) { return static_cast<float>(pixels * subpixels); };
  const int x = picture.width / 2, y = picture.height / 2;
  return {in_subpixels(x - reach), in_subpixels(y - reach), in_subpixels(x + reach), in_subpixels(y + reach)};
}

/// All lines of sight meet at the eye, so it is the one point that projects to x = y = w = 0.
homogeneous eye_of(const matrix& projection) {
  const homogeneous eye = inverse(projection).value_or(matrix{}) * homogeneous{0, 0, -1, 0};
  return eye.w != 0 ? homogeneous{divided(eye)} : homogeneous{normalized(vector{eye.x, eye.y, eye.z})};
}

}  // namespace

matrix_row row_of(const matrix& m, std::size_t row) {
  const auto at = [&](std::size_t column) { return static_cast<float>(m(row, column)); };
  return {at(0), at(1), at(2), at(3)};
}

window_view::window_view(const view_state& state, const rectangle& picture)
    : from_view{translation({0, 0, 1}) * scaling({subpixels, subpixels, -1}) * viewport(state.viewport) *
                state.projection},
      scissor{intersection(state.viewport, picture)},
      guard{guard_band_around(picture)},
      eye{eye_of(state.projection)} {}

float3 working_origin(const mesh& shape) {
  const box& bounds = shape.bounds();
  if (bounds.empty() || distance(bounds.center(), point{}) < 64 * length(bounds.size())) return {};
  return bounds.center();
}

window_transform::window_transform(const window_view& window, const matrix& model_view, const float3& working_origin)
    : origin{working_origin} {
  matrix whole = window.from_view * model_view;
  if (origin != float3{}) whole = whole * translation(origin.as_vector());
  x = row_of(whole, 0), y = row_of(whole, 1), nearness = row_of(whole, 2), w = row_of(whole, 3);
}

matrix_row height_above(const plane& in_view_space, const matrix& model_view, const float3& working_origin) {
  const vector& normal = in_view_space.normal();
  const matrix as_row{normal.x, normal.y, normal.z, in_view_space.offset(), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  return row_of(as_row * model_view * translation(working_origin.as_vector()), 0);
}

int half_thickness(const draw_batch& batch) {
  const float pixels = batch.mesh.kind() == primitive::points ? batch.material.point_size : batch.material.line_width;
  return static_cast<int>(pixels * subpixels / 2);
}

}  // namespace l3d

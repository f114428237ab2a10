#include <l3d/math/transforms.h>
#include <l3d/raster/tiled/placed_draw.h>

#include <cmath>

namespace l3d::tiled {
namespace {

/// Whether the whole mesh is where `a − factor · b` is negative, by more than rounding could explain.
bool wholly_below(const prepared_mesh& shape, const matrix_row& a, float factor, const matrix_row& b, float sign) {
  const auto highest = [&](float from_a, float from_b, float center, float half) {
    const float slope = sign * (from_a - factor * from_b);
    const float rounding = 1e-5F * (std::abs(from_a) + std::abs(factor * from_b)) * (std::abs(center) + half);
    return slope * center + std::abs(slope) * half + rounding;
  };
  const float3 &center = shape.center, &half = shape.half_size;
  return highest(a.x, b.x, center.x, half.x) + highest(a.y, b.y, center.y, half.y) +
             highest(a.z, b.z, center.z, half.z) + highest(a.w, b.w, 1, 0) <
         0;
}

bool out_of_sight(const prepared_mesh& shape, const window_transform& to, const rectangle& scissor, int margin) {
  const auto outside = [&](const matrix_row& row, float low, float high) {
    return wholly_below(shape, row, low, to.w, 1) || wholly_below(shape, row, high, to.w, -1);
  };
  const auto edge = [](std::int64_t pixels, int extra) { return static_cast<float>(pixels * subpixels + extra); };
  return scissor.empty() || outside(to.x, edge(scissor.x, -margin), edge(scissor.right(), margin)) ||
         outside(to.y, edge(scissor.y, -margin), edge(scissor.bottom(), margin)) || outside(to.nearness, 0, 1);
}

std::array<matrix_row, 3> affine_rows(const matrix& m) { return {row_of(m, 0), row_of(m, 1), row_of(m, 2)}; }

}  // namespace

std::optional<placed_draw> place(const draw_call& call, const frame_plan& plan) {
  const batch_plan& batch = plan.batches[call.batch];
  const surface_plan& surface = plan.surfaces[batch.surface];
  const prepared_mesh& shape = *batch.mesh;
  const view_plan& view = *surface.view;

  const matrix model_view = view.state->view * call.model;
  const window_transform to_window{view.window, model_view, shape.origin};
  if (out_of_sight(shape, to_window, view.window.scissor, batch.half_thickness)) return std::nullopt;

  const bool has_faces = shape.kind == primitive::triangles;
  return placed_draw{.mesh = &shape,
                     .surface = &surface,
                     .to_window = to_window,
                     .to_view = affine_rows(
                         shape.origin == float3{} ? model_view : model_view * translation(shape.origin.as_vector())),
                     .normal_to_view = affine_rows(normal_matrix(model_view)),
                     .id = call.id,
                     .half_thickness = batch.half_thickness,
                     .front_sign = !has_faces                                      ? 0.0F
                                   : fronts_run_clockwise(*view.state, call.model) ? 1.0F
                                                                                   : -1.0F,
                     .cull = has_faces ? surface.look->cull : culling::none};
}

window_polygon placed_draw::clipped(std::uint32_t triangle) const {
  // The first triangle of a line or point stands for both.
  if (mesh->kind != primitive::triangles && triangle % 2 == 1) return {};
  std::array<clip_position, 3> positions{};
  for (std::size_t i = 0; i < 3; ++i) {
    const float* quad = &mesh->positions_and_u[mesh->corners[3 * std::size_t{triangle} + i]];
    const float3 p{quad[0], quad[1], quad[2]};
    positions[i] = {to_window.x(p), to_window.y(p), to_window.nearness(p), to_window.w(p)};
  }
  return clip_and_snap(std::span{positions}.first(static_cast<std::size_t>(mesh->kind)), surface->view->window.guard,
                       half_thickness);
}

}  // namespace l3d::tiled

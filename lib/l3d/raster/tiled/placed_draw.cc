#include <l3d/math/transforms.h>
#include <l3d/raster/tiled/placed_draw.h>

#include <algorithm>
#include <cmath>
#include <ranges>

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

  unsigned cut_by = 0;
  for (const auto& [index, cut] : std::views::enumerate(view.state->clip_planes)) {
    const matrix_row height = height_above(cut, model_view, shape.origin);
    if (wholly_below(shape, height, 0, height, 1)) return std::nullopt;
    if (!wholly_below(shape, height, 0, height, -1)) cut_by |= 1U << index;
  }

  const bool has_faces = shape.kind == primitive::triangles;
  return placed_draw{.mesh = &shape,
                     .surface = &surface,
                     .to_window = to_window,
                     .to_view = affine_rows(
                         shape.origin == float3{} ? model_view : model_view * translation(shape.origin.as_vector())),
                     .normal_to_view = affine_rows(normal_matrix(model_view)),
                     .call = &call,
                     .id = call.id,
                     .cut_by = cut_by,
                     .half_thickness = batch.half_thickness,
                     .front_sign = !has_faces                                      ? 0.0F
                                   : fronts_run_clockwise(*view.state, call.model) ? 1.0F
                                                                                   : -1.0F,
                     .cull = has_faces ? surface.look->cull : culling::none};
}

window_polygon placed_draw::clipped(std::uint32_t triangle) const {
  // The first triangle of a line or point stands for both.
  if (mesh->kind != primitive::triangles && triangle % 2 == 1) return {};
  std::array<matrix_row, most_clip_planes> rows;
  const std::span<const matrix_row> planes = cutting_planes(rows);
  std::array<clip_position, 3> positions{};
  std::array<corner_heights, most_clip_planes> heights;
  for (std::size_t i = 0; i < 3; ++i) {
    const float* quad = &mesh->positions_and_u[mesh->corners[3 * std::size_t{triangle} + i]];
    const float3 p{quad[0], quad[1], quad[2]};
    positions[i] = {to_window.x(p), to_window.y(p), to_window.nearness(p), to_window.w(p)};
    for (std::size_t cut = 0; cut < planes.size(); ++cut) heights[cut][i] = planes[cut](p);
  }
  return clip_and_snap(std::span{positions}.first(static_cast<std::size_t>(mesh->kind)), surface->view->window.guard,
                       half_thickness, std::span{heights}.first(planes.size()));
}

std::span<const matrix_row> placed_draw::cutting_planes(std::array<matrix_row, most_clip_planes>& rows) const {
  const view_state& state = *surface->view->state;
  std::size_t count = 0;
  for (const auto& [index, cut] : std::views::enumerate(state.clip_planes)) {
    if ((cut_by >> index & 1) != 0) rows[count++] = height_above(cut, state.view * call->model, mesh->origin);
  }
  return std::span{rows}.first(count);
}

std::array<texture_coordinate, window_polygon::capacity> placed_draw::coordinates_of(
    std::uint32_t triangle, const window_polygon& polygon) const {
  const sampler& how = surface->colors.how;
  const std::uint32_t* quads = &mesh->corners[3 * std::size_t{triangle}];
  const auto at = [&](const window_corner& corner) {
    vector_2d sum;
    for (std::size_t i = 0; i < 3; ++i) {
      const vector_2d given = how.second_coordinates
                                  ? vector_2d{mesh->second_uvs[quads[i]], mesh->second_uvs[quads[i] + 1]}
                                  : vector_2d{mesh->positions_and_u[quads[i] + 3], mesh->normals_and_v[quads[i] + 3]};
      sum += given * corner.weights[i];
    }
    const coordinate_transform& by = how.transform;
    return vector_2d{(by.uu * sum.x + by.uv * sum.y + by.u0) * how.repeat_u,
                     (by.vu * sum.x + by.vv * sum.y + by.v0) * how.repeat_v};
  };
  const auto corners = std::span{polygon.corners}.first(polygon.size);
  const vector_2d nearest = at(std::ranges::max(corners, {}, &window_corner::inverse_w));
  const auto whole = [](double value, texture_wrap wrap) {
    return wrap == texture_wrap::clamp ? 0 : 2 * std::round(value / 2);
  };
  const vector_2d repeats{whole(nearest.x, how.wrap_u), whole(nearest.y, how.wrap_v)};

  std::array<texture_coordinate, window_polygon::capacity> all;
  std::ranges::transform(corners, all.begin(), [&](const window_corner& corner) {
    const vector_2d rest = at(corner) - repeats;
    return texture_coordinate{rest.x, rest.y};
  });
  return all;
}

}  // namespace l3d::tiled

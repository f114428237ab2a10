#include <l3d/raster/common/compositing.h>
#include <l3d/raster/rasterizer_3d_imp.h>
#include <l3d/raster/reference/triangle.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace l3d::reference {
namespace {

/// What the pixels of one triangle have in common.
struct draw_context {
  const draw_batch& batch;
  std::uint32_t id;
  float set_back;  ///< In pixels.
};

class reference_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    load(list, target);
    for (const draw_call& call : list.calls) draw_mesh(list, call);
    for_each_pixel(bounds_, [&](pixel p) { target[p] = mean_of_samples(colors_at(p)).packed(); });
  }

  float nearness_at(pixel p) const override { return std::max(nearness_[first_sample(p)], 0.0F); }
  std::uint32_t id_at(pixel p) const override { return ids_[first_sample(p)]; }

 private:
  template <class Visit>
  static void for_each_pixel(const rectangle& area, Visit visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) visit(pixel{x, y});
    }
  }

  void load(const draw_list& list, pixel_view<std::uint32_t> target) {
    bounds_ = target.bounds();
    samples_ = sample_positions(list.samples);
    const std::size_t count = samples_.size() * target.width * target.height;
    colors_.resize(count);
    if (list.clear_depth) nearness_.assign(count, nothing_drawn), ids_.assign(count, 0);
    // A pixel keeps its separate samples unless something else has drawn on it since.
    for_each_pixel(bounds_, [&](pixel p) {
      const color wanted = list.clear_color.value_or(color::unpack(target[p]));
      if (list.clear_depth || mean_of_samples(colors_at(p)) != wanted) std::ranges::fill(colors_at(p), wanted);
    });
  }

  void draw_mesh(const draw_list& list, const draw_call& call) {
    const draw_batch& batch = list.batches[call.batch];
    const view_state& state = list.views[batch.view];
    const window_view window{state, bounds_};
    const mesh_data& data = batch.mesh.data();
    const matrix model_view = state.view * call.model;
    const window_transform to_window{window, model_view, working_origin(batch.mesh)};

    const auto size = static_cast<std::size_t>(data.kind);
    for (std::size_t first = 0; first < data.indices.size(); first += size) {
      const auto indices = std::span{data.indices}.subspan(first, size);
      std::array<clip_position, 3> corners{};
      std::ranges::transform(indices, corners.begin(), [&](std::uint32_t i) { return to_window(data.positions[i]); });
      const window_polygon polygon = clip_and_snap(std::span{corners}.first(size), window.guard, half_thickness(batch));

      for (std::size_t i = 1; i + 1 < polygon.size; ++i) {
        const triangle shape{polygon.corners[0], polygon.corners[i], polygon.corners[i + 1]};
        const bool is_face = data.kind == primitive::triangles;
        const bool back = is_face && shape.clockwise() != fronts_run_clockwise(state, call.model);
        if (shape.empty() || (is_face && batch.material.cull == (back ? culling::back : culling::front))) continue;
        const surface side{batch, state, window.eye, model_view, indices, back};
        const float set_back = batch.depth_only                         ? depth_only_set_back
                               : back && batch.material.backs_lose_ties ? back_face_set_back
                                                                        : 0;
        for_each_pixel(intersection(shape.bounds(), window.scissor),
                       [&](pixel p) { draw_pixel(p, shape, side, {batch, call.id, set_back}); });
      }
    }
  }

  // [draw-pixel]
  void draw_pixel(pixel p, const triangle& shape, const surface& side, const draw_context& draw) {
    const material& look = draw.batch.material;
    std::optional<rgba> seen;
    for (std::size_t s = 0; s < samples_.size(); ++s) {
      const int x = p.x * subpixels + samples_[s].x, y = p.y * subpixels + samples_[s].y;
      if (!shape.covers(x, y)) continue;

      const std::size_t sample = first_sample(p) + s;
      auto nearness = static_cast<float>(shape.nearness_at(x, y));
      if (draw.set_back > 0)
        nearness = nearness * set_back_factor - draw.set_back * shape.steepest_change_of_nearness();
      if (look.depth_test && nearness < nearness_[sample]) continue;

      if (!seen) seen = color_at_center(p, shape, side);
      if (look.alpha == alpha_mode::test && seen->alpha < look.alpha_cutoff) return;
      const double opacity = look.blends() ? seen->alpha : 1;
      if (!draw.batch.depth_only) colors_[sample] = laid_over(seen->color, opacity, colors_[sample]);
      if (look.depth_test && !look.blends()) nearness_[sample] = nearness, ids_[sample] = draw.id;
    }
  }
  // [/draw-pixel]

  static rgba color_at_center(pixel p, const triangle& shape, const surface& side) {
    const int x = p.x * subpixels + pixel_center.x, y = p.y * subpixels + pixel_center.y;
    return side.color_at(shape.weights_at(x, y), shape.weights_step(x, y, 1, 0), shape.weights_step(x, y, 0, 1));
  }

  std::size_t first_sample(pixel p) const { return samples_.size() * (p.y * bounds_.width + p.x); }
  std::span<color> colors_at(pixel p) { return std::span{colors_}.subspan(first_sample(p), samples_.size()); }

  rectangle bounds_;
  std::span<const sample_position> samples_;
  std::vector<color> colors_;
  std::vector<float> nearness_;
  std::vector<std::uint32_t> ids_;
};

}  // namespace
}  // namespace l3d::reference

std::unique_ptr<l3d::rasterizer_3d_imp> l3d::make_reference_rasterizer_3d() {
  return std::make_unique<reference::reference_rasterizer_3d>();
}

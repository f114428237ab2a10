#include <l3d/raster/rasterizer_3d_imp.h>
#include <l3d/raster/reference/cut_outs.h>
#include <l3d/raster/reference/sample_buffer.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace l3d::reference {
namespace {

/// Draws one call on a buffer of samples.
class mesh_painter {
 public:
  mesh_painter(const draw_list& list, const draw_call& call, sample_buffer& buffer)
      : call_{call}, batch_{list.batches[call.batch]}, state_{list.views[batch_.view]}, buffer_{buffer} {}

  void draw() {
    const auto size = static_cast<std::size_t>(data_.kind);
    for (primitive_ = 0; primitive_ < batch_.mesh.primitive_count(); ++primitive_) {
      const auto indices = std::span{data_.indices}.subspan(primitive_ * size, size);
      const window_polygon polygon = on_screen(indices);
      for (std::size_t i = 1; i + 1 < polygon.size; ++i) {
        draw_triangle({polygon.corners[0], polygon.corners[i], polygon.corners[i + 1]}, indices);
      }
    }
  }

 private:
  window_polygon on_screen(std::span<const std::uint32_t> indices) const {
    std::array<clip_position, 3> corners{};
    std::vector<corner_heights> heights(state_.clip_planes.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const float3& position = data_.positions[indices[i]];
      corners[i] = to_window_(position);
      for (std::size_t cut = 0; cut < heights.size(); ++cut) {
        const matrix_row height = height_above(state_.clip_planes[cut], model_view_, to_window_.origin);
        heights[cut][i] = height(to_window_.from_origin(position));
      }
    }
    return clip_and_snap(std::span{corners}.first(indices.size()), window_.guard, half_thickness(batch_), heights);
  }

  void draw_triangle(const triangle& shape, std::span<const std::uint32_t> indices) {
    const bool is_face = data_.kind == primitive::triangles;
    const bool back = is_face && shape.clockwise() != fronts_run_clockwise(state_, call_.model);
    if (shape.empty() || (is_face && look_.cull == (back ? culling::back : culling::front))) return;
    const surface side{placed_, indices, back};
    set_back_ = back && look_.backs_lose_ties ? back_face_set_back : batch_.set_back;
    for_each_pixel(intersection(shape.bounds(), window_.scissor), [&](pixel p) { draw_pixel(p, shape, side); });
  }

  // [draw-pixel]
  void draw_pixel(pixel p, const triangle& shape, const surface& side) {
    const std::span<const sample_position> positions = buffer_.positions();
    std::optional<rgba> seen;
    std::optional<cut_out> holes;
    for (std::size_t s = 0; s < positions.size(); ++s) {
      const int x = p.x * subpixels + positions[s].x, y = p.y * subpixels + positions[s].y;
      if (!shape.covers(x, y)) continue;

      sample_state& sample = buffer_.at(p)[s];
      const float nearness = nearness_of(shape, x, y);
      if (look_.depth_test && nearness < sample.nearness) continue;

      if (look_.alpha == alpha_mode::test && !holes) holes.emplace(batch_, shape, side, p, dither());
      if (holes && !holes->keeps(positions, s)) continue;

      if (!seen) seen = batch_.depth_only ? rgba{} : with_reflection(side.color_at(shape.place_of(p)), p);
      write(sample, *seen, nearness, shape);
    }
  }
  // [/draw-pixel]

  float nearness_of(const triangle& shape, int x, int y) const {
    const auto nearness = static_cast<float>(shape.nearness_at(x, y));
    return set_back_ > 0 ? nearness * set_back_factor - set_back_ * shape.steepest_change_of_nearness() : nearness;
  }

  /// A face that is set back in order to lose ties gets none.
  float with_benefit_of_doubt(float nearness, const triangle& shape) const {
    if (set_back_ > 0) return nearness;
    return nearness / set_back_factor + tie_in_depth_order * shape.steepest_change_of_nearness();
  }

  std::uint32_t dither() const {
    return call_.id * cut_out_dither::per_id + primitive_ * cut_out_dither::per_primitive;
  }

  rgba with_reflection(const rgba& own, pixel p) const {
    if (look_.reflectance == rgb{}) return own;
    const color mirrored = color::unpack(state_.reflection->colors()[p]);
    const rgb share = look_.reflectance * (mirrored.a / 255.0);
    return {own.color + share * (mirrored + own.color * -1), own.alpha};
  }

  void write(sample_state& sample, const rgba& seen, float nearness, const triangle& shape) const {
    const layer top{to_color(seen.color, look_.blends() ? seen.alpha : 1), look_.alpha == alpha_mode::add, nearness};
    if (batch_.in_depth_order) {
      buffer_.insert_layer(sample, top, with_benefit_of_doubt(nearness, shape));
    } else if (!batch_.depth_only) {
      sample.paint = top.over(sample.paint);
    }
    if (look_.depth_test && (!look_.blends() || (has_solid_parts(batch_) && seen.alpha >= solid_alpha))) {
      sample.nearness = nearness;
      sample.id = call_.id;
    }
  }

  const draw_call& call_;
  const draw_batch& batch_;
  const view_state& state_;
  sample_buffer& buffer_;
  const material& look_ = batch_.material;
  const mesh_data& data_ = batch_.mesh.data();
  window_view window_{state_, buffer_.bounds()};
  matrix model_view_ = state_.view * call_.model;
  window_transform to_window_{window_, model_view_, working_origin(batch_.mesh)};
  placed_mesh placed_{data_, look_, state_, window_.eye, call_.model};

  std::uint32_t primitive_ = 0;
  float set_back_ = 0;  ///< Of the triangle in hand, in pixels.
};

void draw_calls(const draw_list& list, sample_buffer& buffer) {
  for (const draw_call& call : list.calls) {
    if (!list.batches[call.batch].in_depth_order) buffer.blend_layers();
    mesh_painter{list, call, buffer}.draw();
  }
  buffer.blend_layers();
}

class reference_rasterizer_3d final : public rasterizer_3d_imp {
 public:
  void render(const draw_list& list, pixel_view<std::uint32_t> target) override {
    main_.load(list, target);
    draw_calls(list, main_);
    main_.store(target);
  }

  void render_pass(const pass& work) override {
    sample_buffer buffer;
    buffer.load(
        {.clear_color = work.list.clear_color.value_or(black), .clear_depth = true, .samples = work.list.samples},
        work.target.colors());
    draw_calls(work.list, buffer);
    if (work.kind != pass_kind::nearness) return buffer.store(work.target.colors());
    for_each_pixel(work.area, [&](pixel p) {
      float& nearest = work.target.nearness()[p];
      nearest = std::max(buffer.at(p)[0].nearness, work.list.clear_depth ? nothing_drawn : nearest);
    });
  }

  float nearness_at(pixel p) const override { return std::max(main_.at(p)[0].nearness, 0.0F); }
  std::uint32_t id_at(pixel p) const override { return main_.at(p)[0].id; }

 private:
  sample_buffer main_;
};

}  // namespace
}  // namespace l3d::reference

std::unique_ptr<l3d::rasterizer_3d_imp> l3d::make_reference_rasterizer_3d() {
  return std::make_unique<reference::reference_rasterizer_3d>();
}

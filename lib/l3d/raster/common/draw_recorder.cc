#include <l3d/raster/common/draw_recorder.h>
#include <l3d/raster/common/wireframe.h>

#include <bit>
#include <utility>

namespace l3d {
namespace {

void add_shoulder_light(view_state& state) {
  // A left-handed projection looks along +z.
  const matrix& projection = state.projection;
  const double forward = (projection(3, 2) != 0 ? projection(3, 2) : projection(2, 2)) < 0 ? -1 : 1;
  state.lights.emplace_back(ambient_light{});
  state.lights.emplace_back(directional_light{.direction = {0.35, -0.5, 0.8 * forward}, .color = {0.8, 0.8, 0.8}});
}

/// The nearest thing to `wanted` that the mesh has the normals for.
shading possible_shading(const mesh_data& data, shading wanted) {
  const bool has_faces = data.kind == primitive::triangles;
  if (wanted == shading::unlit) return wanted;
  if (data.normals.empty()) return has_faces ? shading::flat : shading::unlit;
  return wanted == shading::flat && !has_faces ? shading::phong : wanted;
}

/// Ten bits from what most often tells one batch from another.
std::size_t batch_hash(const mesh& shape, const material& look) {
  auto hash = reinterpret_cast<std::uint64_t>(&shape.data()) +
              3 * reinterpret_cast<std::uint64_t>(look.texture.levels().data());
  for (const float part : {look.diffuse.r, look.diffuse.g, look.diffuse.b, look.opacity}) {
    hash = hash * 31 + std::bit_cast<std::uint32_t>(part);
  }
  return hash * 0x9e3779b97f4a7c15 >> 54;
}

}  // namespace

void draw_recorder::begin_view(const view_state& state) {
  view_state& added = list.views.emplace_back();
  if (!spare_lights_.empty()) {
    added.lights = std::move(spare_lights_.back());
    spare_lights_.pop_back();
  }
  added = state;
  for (light& source : added.lights) source = state.view * source;
  if (added.lights.empty()) add_shoulder_light(added);
}

void draw_recorder::record(const mesh& shape, const matrix& model, const material& look, std::uint32_t id) {
  if (shape.data().indices.empty()) return;
  const bool has_faces = shape.data().kind == primitive::triangles;
  if (has_faces && (look.style == surface_style::hidden_line || look.style == surface_style::depth_only)) {
    add_call(shape, model, {.shading = shading::unlit, .cull = look.cull}, id, true);
  }
  if (look.style == surface_style::depth_only) return;

  const primitive kind = look.style == surface_style::points               ? primitive::points
                         : look.style != surface_style::solid && has_faces ? primitive::lines
                                                                           : shape.data().kind;
  const mesh& shown = kind == shape.data().kind ? shape : wireframe_of(shape, kind);
  const shading possible = possible_shading(shown.data(), look.shading);
  if (look.style == surface_style::solid && possible == look.shading) return add_call(shown, model, look, id, false);

  material plain = look;
  plain.style = surface_style::solid;
  plain.shading = possible;
  add_call(shown, model, plain, id, false);
}

void draw_recorder::forget_draws() {
  for (view_state& state : list.views) spare_lights_.push_back(std::move(state.lights));
  list.views.clear();
  list.batches.clear();
  list.calls.clear();
  wireframes_.forget_dead();
}

void draw_recorder::add_call(const mesh& shape, const matrix& model, const material& look, std::uint32_t id,
                             bool depth_only) {
  const auto view = static_cast<std::uint32_t>(list.views.size() - 1);
  const auto matches = [&](const draw_batch& batch) {
    return batch.mesh == shape && batch.view == view && batch.depth_only == depth_only && batch.material == look;
  };
  std::uint32_t& batch = recent_batches_[batch_hash(shape, look)];
  if (batch >= list.batches.size() || !matches(list.batches[batch])) {
    require_valid(look);
    batch = static_cast<std::uint32_t>(list.batches.size());
    list.batches.push_back({shape, look, view, depth_only});
  }
  list.calls.push_back({model, batch, id});
}

const mesh& draw_recorder::wireframe_of(const mesh& shape, primitive kind) {
  std::optional<mesh>& known = kind == primitive::lines ? wireframes_[shape].edges : wireframes_[shape].corners;
  if (!known) known = kind == primitive::lines ? mesh_of_edges(shape) : mesh_of_corners(shape);
  return *known;
}

}  // namespace l3d

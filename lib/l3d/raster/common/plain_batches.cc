#include <l3d/raster/common/plain_batches.h>
#include <l3d/raster/common/wireframe.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

/// The nearest thing to `wanted` that the mesh has the normals for. Shadows fall on pixels, not on corners.
shading possible_shading(const mesh_data& data, shading wanted, const view_state& view) {
  const bool has_faces = data.kind == primitive::triangles;
  if (wanted == shading::unlit) return wanted;
  if (data.normals.empty()) return has_faces ? shading::flat : shading::unlit;
  const bool is_possible = wanted == shading::flat ? has_faces : view.shadows.empty();
  return is_possible ? wanted : shading::phong;
}

std::uint32_t last_view(const draw_list& list) { return static_cast<std::uint32_t>(list.views.size() - 1); }

}  // namespace

void plain_batches::add(const mesh& shape, const material& look, draw_list& list) {
  const view_state& view = list.views.back();
  const bool has_faces = shape.kind() == primitive::triangles;
  if (look.style == surface_style::hidden_line || look.style == surface_style::depth_only) {
    add_faces(shape, look, solid_alpha, depth_only_set_back, list);
  }
  if (look.style == surface_style::depth_only || (look.alpha == alpha_mode::shadow && view.shadows.empty())) return;

  const primitive kind = look.style == surface_style::points               ? primitive::points
                         : look.style != surface_style::solid && has_faces ? primitive::lines
                                                                           : shape.kind();
  draw_batch batch{kind == shape.kind() ? shape : wireframe_of(shape, kind), look, last_view(list)};
  const mesh_data& data = batch.mesh.rest().data();
  material& plain = batch.material;
  plain.style = surface_style::solid;
  plain.shading = possible_shading(data, look.alpha == alpha_mode::shadow ? shading::phong : look.shading, view);
  if (plain.shading == shading::unlit || look.alpha == alpha_mode::shadow) plain.physical.reset();
  if (plain.physical && plain.shading == shading::gouraud) plain.shading = shading::phong;
  if (plain.physical) plain.emission = black;
  plain.light_map = data.second_texture_coordinates.empty() ? texture{} : look.light_map.snapshot();
  if (!view.reflection) plain.reflectance = black;
  batch.in_depth_order = look.blends() && look.depth_test && view.blending == blend_order::depth;
  settle_texture(batch);
  list.batches.push_back(std::move(batch));
}

void plain_batches::add_caster(const mesh& shape, const material& look, draw_list& list) {
  constexpr float more_than_half = 0.501F;
  if (look.physical && look.physical->transmission > 0.5 && !look.physical->transmission_map.texture) return;
  // Light cannot pass a face from either side.
  material both_sides = look;
  both_sides.cull = culling::none;
  add_faces(shape, both_sides, more_than_half, shadow_set_back, list);
}

void plain_batches::forget_dead() {
  wireframes_.forget_dead();
  textures_.forget_dead();
}

/// A surface that blends becomes a cut-out.
void plain_batches::add_faces(const mesh& shape, const material& look, float blend_cutoff, float set_back,
                              draw_list& list) {
  const bool has_no_body = look.alpha == alpha_mode::add || look.alpha == alpha_mode::shadow;
  const float cutoff = look.blends() ? blend_cutoff : look.alpha == alpha_mode::test ? look.alpha_cutoff : 0;
  if (shape.kind() != primitive::triangles || has_no_body || (look.opacity < cutoff && !look.shader)) return;

  draw_batch batch{shape, {.shading = shading::unlit, .cull = look.cull}, last_view(list), true, set_back};
  if (cutoff > 0 && (look.texture.is_weighted_by_alpha() || look.shader || !shape.rest().data().colors.empty())) {
    material& faces = batch.material;
    faces.texture = look.texture;
    faces.sampler = look.sampler;
    faces.opacity = look.opacity;
    faces.alpha = alpha_mode::test;
    faces.alpha_cutoff = cutoff;
    faces.shader = look.shader;
    if (look.shader) faces.diffuse = look.diffuse;
    settle_texture(batch);
  }
  list.batches.push_back(std::move(batch));
}

void plain_batches::settle_texture(draw_batch& batch) {
  material& look = batch.material;
  look.texture = look.texture.snapshot();
  look.sampler.second_coordinates &= !batch.mesh.rest().data().second_texture_coordinates.empty();
  if (!look.texture.is_weighted_by_alpha()) return;

  if (look.alpha == alpha_mode::opaque && !look.blends()) {
    texture& known = textures_[look.texture].unweighted;
    if (!known) known = texture{look.texture.levels().front(), texel_alpha::data, look.texture.encoding()}.snapshot();
    look.texture = known;
  } else if (look.alpha == alpha_mode::test && look.sampler.filter == texture_filter::trilinear && !look.shader) {
    // So few steps that a cutoff which is animated needs few textures. Only the mipmaps depend on it.
    constexpr int steps = 16;
    const double cutoff = look.alpha_cutoff / look.opacity;
    if (!(cutoff > 0 && cutoff <= 1)) return;
    const int step = static_cast<int>(std::lround(cutoff * steps));
    texture& known = textures_[look.texture].cut_outs[step];
    if (!known) known = look.texture.cut_out_at(std::clamp(1.0 * step / steps, 0.01, double{solid_alpha}));
    look.texture = known;
    batch.dithers_cut_outs = true;
  }
}

const mesh& plain_batches::wireframe_of(const mesh& shape, primitive kind) {
  std::optional<mesh>& known = kind == primitive::lines ? wireframes_[shape].edges : wireframes_[shape].corners;
  if (!known) known = kind == primitive::lines ? mesh_of_edges(shape) : mesh_of_corners(shape);
  return *known;
}

}  // namespace l3d

#include <l3d/geometry/section.h>
#include <l3d/scene/drawing/caps.h>

#include <algorithm>
#include <utility>

namespace l3d {
namespace {

material inside_of(material look) {
  if (look.texture) {
    const rgb mean = look.texture.levels().back().color_at({0, 0});
    look.diffuse = look.texture_blend ? lerp(look.diffuse, mean, *look.texture_blend) : look.diffuse * mean;
  }
  look.texture = {};
  look.reflectance = black;
  return look;
}

}  // namespace

std::optional<plane> cut_through(const mesh& solid, const matrix& model, const plane& cut) {
  const auto is_kept = [&](const point& corner) { return cut.signed_distance(model * corner) > 0; };
  const auto kept = std::ranges::count_if(solid.bounds().corners(), is_kept);
  if (kept == 0 || kept == 8 || solid.kind() != primitive::triangles) return std::nullopt;
  return inverse(model).transform([&](const matrix& to_mesh) { return to_mesh * cut; });
}

std::optional<instance> cap_maker::cap_of(const instance& solid, const plane& cut, const draw_options& options) {
  const std::optional<plane> local = cut_through(*solid.geometry, solid.model, cut);
  if (!local) return std::nullopt;
  const vector& normal = local->normal();
  const auto [place, is_new] =
      caps_.try_emplace({&solid.geometry->data(), solid.look, normal.x, normal.y, normal.z, local->offset()});
  cap& known = place->second;
  if (is_new) known = {*solid.geometry, mesh{cross_section(solid.geometry->data(), *local)}};
  known.used = true;
  known.look = options.cap_material ? *options.cap_material : inside_of(*solid.look);
  if (known.faces.primitive_count() == 0) return std::nullopt;
  return instance{&known.faces, &known.look, solid.model, solid.id};
}

void cap_maker::next_frame() {
  std::erase_if(caps_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : caps_) entry.second.used = false;
}

}  // namespace l3d

#include <l3d/error.h>
#include <l3d/raster/reference/texturing.h>
#include <l3d/scene/baking/bake_scene.h>
#include <l3d/scene/paths.h>

#include <format>
#include <map>
#include <ranges>
#include <tuple>
#include <typeinfo>
#include <utility>

namespace l3d::baking {
namespace {

/// Lit by nothing, as opposed to lit by an earlier bake.
bool shines_by_itself(const material& look) { return look.shading == shading::unlit && !look.light_map; }

/// A node like this one, with the same children; or null, if it is of a class that cannot be copied.
std::shared_ptr<node> copy_of(const node& shared) {
  if (shared.kind() == node_kind::object) {
    const auto& object = static_cast<const object_node&>(shared);
    return std::make_shared<object_node>(object.shape(), object.material());
  }
  std::shared_ptr<group_node> copy;
  if (typeid(shared) == typeid(group_node)) copy = std::make_shared<group_node>();
  if (typeid(shared) == typeid(transform_node)) copy = std::make_shared<transform_node>(placement_of(shared, {}));
  if (!copy) return nullptr;
  for (const auto& child : shared.as_group()->children()) copy->add(child);
  return copy;
}

/// A vertex is repeated for each place that its corners have.
mesh with_second_coordinates(const mesh_data& whole, const auto& place_of) {
  mesh_data split;
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> vertices;
  for (const auto [corner, index] : std::views::enumerate(whole.indices)) {
    const texture_coordinate place = place_of(corner);
    const auto [vertex, is_new] = vertices.try_emplace({index, place.u, place.v}, vertices.size());
    split.indices.push_back(vertex->second);
    if (!is_new) continue;
    const auto copy = [index](const auto& from, auto& to) {
      if (!from.empty()) to.push_back(from[index]);
    };
    for_each_array(copy, whole, split);
    split.second_texture_coordinates.resize(vertices.size());
    split.second_texture_coordinates.back() = place;
  }
  return mesh{std::move(split)};
}

}  // namespace

bake_scene::bake_scene(group_node& level, const matrix& to_scene) : tree_{gather(level, to_scene)} {}

mesh bake_scene::gather(group_node& level, const matrix& to_scene) {
  constexpr std::uint64_t limit = 10'000'000;
  if (level.counts().triangles > limit || level.counts().objects > limit) {
    throw error{std::format("light map: the level has more than {} triangles or objects", limit)};
  }
  mesh_data all;
  gather_below(level, placement_of(level, to_scene), all);
  return mesh{std::move(all)};
}

void bake_scene::gather_below(group_node& parent, const matrix& to_scene, mesh_data& all) {
  for (std::size_t index = 0; index < parent.children().size(); ++index) {
    std::shared_ptr<node> child = parent.children()[index];
    if (!child->is_visible() || child->is_animated() || child->counts().triangles == 0) continue;
    if (child->parent_count() > 1) {
      const std::shared_ptr<node> copy = copy_of(*child);
      if (!copy) continue;
      copy->set_name(child->name());
      parent.replace(index, child = copy);
    }
    if (child->kind() == node_kind::object) {
      gather_object(static_cast<object_node&>(*child), to_scene, all);
    } else {
      gather_below(static_cast<group_node&>(*child), placement_of(*child, to_scene), all);
    }
  }
}

void bake_scene::gather_object(object_node& object, const matrix& to_scene, mesh_data& all) {
  const material& look = object.material();
  if (look.blends() || look.style != surface_style::solid) return;
  const bool inside_out = look.cull == culling::front;
  const part& added = parts_.emplace_back(&object, object.shape().standard_mesh(), part_numbers_.size(),
                                          mirrors(to_scene) != inside_out);
  const mesh_data& data = added.geometry.data();
  const matrix to_normal = normal_matrix(to_scene);
  const bool is_flat = data.normals.empty() || look.shading == shading::flat;
  for (std::size_t triangle = 0; triangle < added.geometry.primitive_count(); ++triangle) {
    part_numbers_.push_back(static_cast<std::uint32_t>(parts_.size() - 1));
    for (const std::size_t k : added.reversed ? std::array{0UZ, 2UZ, 1UZ} : std::array{0UZ, 1UZ, 2UZ}) {
      const std::uint32_t index = data.indices[3 * triangle + k];
      const vector normal = is_flat ? face_normal(corners_of(data, triangle)) : data.normals[index].as_vector();
      all.positions.emplace_back(to_scene * data.positions[index].as_point());
      all.normals.emplace_back(normalized(to_normal * (inside_out ? -normal : normal)));
    }
  }
}

color bake_scene::base_color(const mesh_hit& at) const {
  const part& owner = part_of(at);
  const mesh_data& data = owner.geometry.data();
  const material& look = owner.object->material();
  const std::array weights{1 - at.u - at.v, owner.reversed ? at.v : at.u, owner.reversed ? at.u : at.v};
  reference::rgba base{data.colors.empty() ? white : black, data.colors.empty() ? 1.0 : 0.0};
  vector_2d uv;
  for (std::size_t k = 0; k < 3; ++k) {
    const std::uint32_t index = data.indices[3 * (at.triangle - owner.first_triangle) + k];
    if (!data.texture_coordinates.empty())
      uv += vector_2d{data.texture_coordinates[index].u, data.texture_coordinates[index].v} * weights[k];
    if (data.colors.empty()) continue;
    base = {base.color + rgb{data.colors[index]} * weights[k], base.alpha + data.colors[index].a * weights[k] / 255};
  }
  if (look.texture && !data.texture_coordinates.empty()) {
    const reference::rgba texel = reference::sample(look.texture, look.sampler, {uv});
    base = {base.color * texel.color, base.alpha * texel.alpha};
  }
  return to_color(base.color * look.diffuse, base.alpha * look.opacity);
}

template <class Found>
void bake_scene::trace(beam& path, const Found& found) const {
  tree_.triangles().trace_triangles(path, [&](std::size_t triangle, const triangle_corners& face) {
    const std::optional<triangle_hit> met = intersection(path.along, face[0], face[1], face[2]);
    if (!met || met->t > path.limit) return;
    const mesh_hit at{*met, triangle};
    const material& look = part_of(at).object->material();
    if (look.alpha != alpha_mode::test || base_color(at).a >= 255 * look.alpha_cutoff) found(at, look);
  });
}

std::optional<mesh_hit> bake_scene::first_hit(const ray& r) const {
  constexpr double tie = 1e-5;  // Of two faces that stand back to back, the ray meets the one that it can see.
  std::optional<mesh_hit> nearest;
  beam path{.along = r};
  trace(path, [&](const mesh_hit& at, const material& /*look*/) {
    nearest = at;
    path.limit = at.t * (at.front ? 1 - tie : 1 + tie);
  });
  return nearest;
}

bool bake_scene::is_blocked(const point& from, const vector& way) const {
  beam path{.along = {from, way}, .limit = 1};
  trace(path, [&](const mesh_hit& /*at*/, const material& look) {
    if (look.casts_shadows) path.limit = -1;
  });
  return path.limit < 0;
}

bool bake_scene::is_unseen_side(const mesh_hit& at) const {
  return !at.front && part_of(at).object->material().cull != culling::none;
}

rgb bake_scene::light_from(const mesh_hit& at, const rgb& arriving) const {
  if (is_unseen_side(at)) return black;
  const material& look = part_of(at).object->material();
  if (shines_by_itself(look)) return look.emission + base_color(at);
  return at.front ? look.emission + arriving * base_color(at) : look.emission;
}

void bake_scene::apply(const atlas& sheet, const texture& light_map, float strength) const {
  for (const part& each : parts_) {
    material& look = each.object->material();
    if (shines_by_itself(look)) continue;

    const auto place_of = [&](std::size_t corner) {
      const std::size_t k = corner % 3, placed = corner - k + (each.reversed ? (3 - k) % 3 : k);
      const point_2d& at = sheet.corners[3 * each.first_triangle + placed];
      return texture_coordinate{at.x / sheet.width, 1 - at.y / sheet.height};
    };
    each.object->set_shape(with_second_coordinates(each.geometry.data(), place_of));
    look.light_map = light_map;
    look.light_map_strength = strength;
    look.shading = shading::unlit;
  }
}

}  // namespace l3d::baking

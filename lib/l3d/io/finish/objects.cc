#include <l3d/io/finish/objects.h>
#include <l3d/io/finish/shapes.h>
#include <l3d/io/import/import_job.h>
#include <l3d/parallel.h>

#include <ranges>

namespace l3d::io {
namespace {

/// The material that a mesh has in a variant.
struct other_look {
  index variant, material;
};

std::map<index, std::vector<other_look>> other_looks_by_mesh(const model_data& data) {
  std::map<index, std::vector<other_look>> all;
  for (const auto& [number, variant] : std::views::enumerate(data.variants)) {
    for (const auto [mesh, material] : variant.materials) all[mesh].emplace_back(number, material);
  }
  return all;
}

void make_room_for(const mesh_layout& other, mesh_layout& layout, model_data& data) {
  layout.has_tangents |= other.has_tangents;
  if (layout.second_set == none) layout.second_set = other.second_set;
  if (other.first_set != layout.first_set || (other.second_set != none && other.second_set != layout.second_set)) {
    data.warn("a variant is shown on the texture coordinates of its mesh's own material");
  }
}

}  // namespace

std::vector<material_variant> finish_objects(model_data& data, std::span<const empty_object> objects) {
  const std::map<index, std::vector<other_look>> others = other_looks_by_mesh(data);
  const auto others_of = [&](const empty_object& each) {
    return others.contains(each.entry.mesh) ? std::span{others.at(each.entry.mesh)} : std::span<const other_look>{};
  };
  std::set<index> materials;
  for (const empty_object& each : objects) {
    materials.insert(each.entry.material);
    materials.insert_range(others_of(each) | std::views::transform(&other_look::material));
  }
  const std::map<index, finished_look> looks = finish_looks(data, materials);

  // Objects share a shape unless the arrays that their materials need set them apart.
  std::vector<std::pair<index, mesh_layout>> uses;
  std::map<std::pair<index, mesh_layout>, index> use_numbers;
  index_list object_uses;
  for (const empty_object& each : objects) {
    mesh_layout layout = looks.at(each.entry.material).layout;
    for (const other_look& other : others_of(each)) make_room_for(looks.at(other.material).layout, layout, data);
    object_uses.push_back(
        cached(use_numbers, {each.entry.mesh, layout}, [&] { return append(uses, {each.entry.mesh, layout}); }));
  }
  std::vector<shape> shapes(uses.size(), shape{});
  parallel_for_each(uses.size(), 1,
                    [&](std::size_t i) { shapes[i] = finish_shape(data.meshes[uses[i].first], uses[i].second); });

  std::vector<material_variant> variants;
  variants.reserve(data.variants.size());
  for (const variant_entry& each : data.variants) variants.push_back({each.name});
  for (const auto& [each, use] : std::views::zip(objects, object_uses)) {
    const auto fitted = [&](index look) {
      return fitted_to(shapes[use].standard_mesh(), looks.at(look).surface, look == none);
    };
    each.node->set_shape(shapes[use]);
    each.node->material() = fitted(each.entry.material);
    for (const auto [variant, look] : others_of(each)) {
      variants[variant].changes.push_back({each.node, each.node->material(), fitted(look)});
    }
  }
  return variants;
}

}  // namespace l3d::io

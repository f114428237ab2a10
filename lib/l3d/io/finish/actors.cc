#include <l3d/io/finish/actors.h>
#include <l3d/io/finish/clips.h>
#include <l3d/io/finish/rigs.h>
#include <l3d/io/import/import_job.h>
#include <l3d/parallel.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace l3d::io {
namespace {

/// One for each object. Those with the same mesh share theirs.
std::vector<rig> rigs_for(const model_data& data, std::span<const deformed_object> objects) {
  const auto mesh_of = [](const deformed_object& each) -> const mesh& { return each.object->shape().standard_mesh(); };
  std::vector<const deformed_object*> firsts;
  std::map<const void*, index> numbers;
  const auto number_of = [&](const deformed_object& each) {
    return cached(numbers, mesh_of(each).identity().get(), [&] { return append(firsts, &each); });
  };
  for (const deformed_object& each : objects) number_of(each);

  std::vector<std::optional<rig>> made(firsts.size());
  parallel_for_each(made.size(), 1,
                    [&](std::size_t i) { made[i] = finish_rig(data.meshes[firsts[i]->mesh], mesh_of(*firsts[i])); });
  const auto rig_of = [&](const deformed_object& each) { return made[number_of(each)].value(); };
  return objects | std::views::transform(rig_of) | std::ranges::to<std::vector>();
}

skin skin_from(const skin_entry& source, const transform_finder& transform_at) {
  return {source.joints | std::views::transform(transform_at) | std::ranges::to<std::vector>(), source.inverse_binds};
}

}  // namespace

bool can_move(const model_data& data) {
  return !data.clips.empty() ||
         std::ranges::any_of(data.nodes, [&](const auto& each) { return is_deformed(data, each); });
}

bool is_deformed(const model_data& data, const node_entry& source) {
  const auto changes = [&](const object_entry& each) {
    return source.skin != none || !data.meshes[each.mesh].targets.empty();
  };
  return std::ranges::any_of(source.objects, changes);
}

void finish_actor(model_data& data, std::span<const deformed_object> objects, const transform_finder& transform_at,
                  actor& root) {
  std::map<index, deforming_node*> holders;
  for (const auto& [each, form] : std::views::zip(objects, rigs_for(data, objects))) {
    auto& holder = dynamic_cast<deforming_node&>(*transform_at(each.node));
    holder.reshape(*each.object, form);
    holders[each.node] = &holder;
  }

  std::map<index, skin> skins;
  for (const auto& [number, holder] : holders) {
    const node_entry& source = data.nodes[number];
    for (std::size_t target = 0; target < std::min(source.weights.size(), holder->weights().size()); ++target) {
      holder->set_weight(target, source.weights[target]);
    }
    if (source.skin == none) continue;
    root.bind(*holder, cached(skins, source.skin, [&] { return skin_from(data.skins[source.skin], transform_at); }));
  }
  finish_clips(data, transform_at, root.player());
}

}  // namespace l3d::io

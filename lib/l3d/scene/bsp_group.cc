#include <l3d/scene/bsp_group.h>
#include <l3d/scene/showing.h>

namespace l3d {

bsp_group::bsp_group(const mesh& geometry, const material& look) : tree_{geometry} {
  for (const bsp_tree::partition& each : tree_.partitions()) add(each.faces, look);
}

// [show]
void bsp_group::show(showing& shown) const {
  const std::optional<matrix> from_world = inverse(shown.to_world());
  if (!from_world || children().size() < tree_.partitions().size()) return shown.all();
  const view_frustum volume = shown.view().volume_before(shown.to_world());
  tree_.from_far_to_near(
      *from_world * shown.view().viewpoint(), [&](const box& subtree) { return volume.may_overlap(subtree); },
      [&](std::size_t partition) { shown.child(partition); });
  for (std::size_t added = tree_.partitions().size(); added < children().size(); ++added) shown.child(added);
}
// [/show]

}  // namespace l3d

#include <l3d/scene/octree_group.h>
#include <l3d/scene/showing.h>

#include <algorithm>

namespace l3d {

box octree_group::measure() const {
  for (; placed_ > children().size(); --placed_) tree_.remove(placed_ - 1);
  placed_ = 0;
  for (const auto& child : children()) tree_.place(placed_++, child->bounds());
  return group_node::measure();
}

const octree& octree_group::tree() const {
  bounds();  // It measures again if anything has changed.
  return tree_;
}

// [show]
void octree_group::show(showing& shown) const {
  const view_frustum volume = shown.view().volume_before(shown.to_world());
  found_.clear();
  tree().search([&](const box& cell) { return volume.may_overlap(cell); },
                [&](std::size_t index) { found_.push_back(index); });
  std::ranges::sort(found_);  // Where two surfaces are at the same depth, the order shows.
  for (const std::size_t index : found_) shown.child(index);
}
// [/show]

}  // namespace l3d

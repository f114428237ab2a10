#pragma once

#include <l3d/scene/node.h>
#include <l3d/spatial/octree.h>

#include <vector>

namespace l3d {

/// A group that keeps its children in an octree. It suits a swarm that is always on the move and is searched often;
/// an ordinary group already has a hierarchy over the children that keep still.
class octree_group : public group_node {
 public:
  /// Children may leave `space`, but are then looked at in every search.
  explicit octree_group(const box& space) : tree_{space} {}

  /// Its items are the indices of the children, with their bounds as they are now.
  const octree& tree() const;

  void show(showing& shown) const override;

 protected:
  box measure() const override;

 private:
  mutable octree tree_;
  mutable std::size_t placed_ = 0;
  mutable std::vector<std::size_t> found_;
};

}  // namespace l3d

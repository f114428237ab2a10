#pragma once

#include <l3d/scene/node.h>
#include <l3d/spatial/bsp_tree.h>

namespace l3d {

/// A mesh that is drawn from far to near for any eye, and so needs no depth buffer. Child i holds the faces of the
/// tree's partition i; children that are added are drawn after those.
class bsp_group : public group_node {
 public:
  /// Throws where `bsp_tree` would.
  explicit bsp_group(const mesh& geometry, const material& look = {});

  const bsp_tree& tree() const { return tree_; }

  void show(showing& shown) const override;

 private:
  bsp_tree tree_;
};

}  // namespace l3d

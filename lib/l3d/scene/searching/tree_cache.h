#pragma once

#include <l3d/spatial/mesh_bvh.h>

#include <memory>
#include <unordered_map>

namespace l3d {

/// Lets the objects of a graph that have the same mesh share its hierarchy, for as long as one of them keeps that.
class tree_cache {
 public:
  std::shared_ptr<const mesh_bvh> tree_of(const mesh& geometry) {
    if (trees_.size() > 2 * living_) {
      std::erase_if(trees_, [](const auto& entry) { return entry.second.expired(); });
      living_ = trees_.size();
    }
    std::weak_ptr<const mesh_bvh>& known = trees_[&geometry.data()];
    std::shared_ptr<const mesh_bvh> tree = known.lock();
    if (!tree) known = tree = std::make_shared<const mesh_bvh>(geometry);
    return tree;
  }

 private:
  std::unordered_map<const mesh_data*, std::weak_ptr<const mesh_bvh>> trees_;
  std::size_t living_ = 0;  ///< When they were last counted.
};

}  // namespace l3d

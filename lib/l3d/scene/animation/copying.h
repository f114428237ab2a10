#pragma once

#include <l3d/scene/node.h>

#include <memory>
#include <unordered_map>

namespace l3d {

/// Copies a graph node for node, and remembers which copy belongs to which. A node of a class that it does not know
/// is shared instead, with all that is beneath it.
class graph_copier {
 public:
  void copy_children(const group_node& from, group_node& to);

  /// A node that was not copied stands for itself.
  template <class Node>
  std::shared_ptr<Node> copy_of(Node& original) const {
    const auto found = copies_.find(&original);
    return std::static_pointer_cast<Node>(found != copies_.end() ? found->second : original.shared_from_this());
  }

 private:
  std::shared_ptr<node> copy(const std::shared_ptr<node>& original);

  std::unordered_map<const node*, std::shared_ptr<node>> copies_;
};

}  // namespace l3d

// How nodes answer searches: a large group by its index, and an object by its mesh's hierarchy.

#include <l3d/scene/node.h>
#include <l3d/scene/searching/child_index.h>
#include <l3d/scene/searching/tree_cache.h>
#include <l3d/scene/showing.h>

namespace l3d {

const mesh_bvh& object_node::tree_of(const mesh& geometry) const {
  for (const auto& tree : trees_) {
    if (tree->mesh() == geometry) return *tree;
  }
  const group_node* root = first_root();
  if (root == nullptr) return *trees_.emplace_back(std::make_shared<const mesh_bvh>(geometry));
  if (!root->trees_) root->trees_ = std::make_unique<tree_cache>();
  return *trees_.emplace_back(root->trees_->tree_of(geometry));
}

const group_node* node::first_root() const {
  const group_node* root = nullptr;
  for (const node* at = this; !at->uses_.empty(); at = root) root = at->uses_.front().parent;
  return root;
}

void group_node::show(showing& shown) const { shown.all(); }

child_index& group_node::index() const {
  if (!index_) index_ = std::make_unique<child_index>();
  index_->catch_up(children_.slots_);
  return *index_;
}

void group_node::children_in(const view_frustum& volume, const child_visitor& visit) const {
  if (is_large()) return index().search(children_.slots_, volume, visit);
  for (std::size_t i = 0; i < children_.size(); ++i) visit(i);
}

void group_node::children_along(const beam& path, const child_visitor& visit) const {
  if (is_large()) return index().trace(children_.slots_, path, visit);
  for (std::size_t i = 0; i < children_.size() && path.limit >= 0; ++i) visit(i);
}

void group_node::active_children(const child_visitor& visit) const {
  if (is_large()) {
    for (const std::size_t i : index().active_children()) visit(i);
    return;
  }
  for (std::size_t i = 0; i < children_.size(); ++i) {
    if (children_[i]->counts().lights > 0 || children_[i]->counts().animated > 0) visit(i);
  }
}

std::uint64_t group_node::objects_before(std::size_t child) const {
  if (is_large()) return index().objects_before(children_.slot_of(child));
  std::uint64_t objects = 0;
  for (std::size_t i = 0; i < child; ++i) objects += children_[i]->counts().objects;
  return objects;
}

}  // namespace l3d

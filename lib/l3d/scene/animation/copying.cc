#include <l3d/scene/actor.h>
#include <l3d/scene/animation/copying.h>

#include <typeinfo>

namespace l3d {
namespace {

template <class Node>
const Node* exactly(const node& any) {
  return typeid(any) == typeid(Node) ? static_cast<const Node*>(&any) : nullptr;
}

void copy_labels(const node& from, node& to) {
  to.set_name(from.name());
  to.set_visible(from.is_visible());
  to.set_layers(from.layers());
}

std::shared_ptr<node> copy_without_children(const node& any) {
  if (const auto* it = exactly<object_node>(any)) return std::make_shared<object_node>(it->shape(), it->material());
  if (const auto* it = exactly<transform_node>(any)) return std::make_shared<transform_node>(it->transform());
  if (const auto* it = exactly<deforming_node>(any)) return std::make_shared<deforming_node>(it->transform());
  if (const auto* it = exactly<light_node>(any)) return std::make_shared<light_node>(it->light());
  if (const auto* it = exactly<camera_node>(any)) return std::make_shared<camera_node>(it->camera());
  return exactly<group_node>(any) ? std::make_shared<group_node>() : nullptr;
}

}  // namespace

void graph_copier::copy_children(const group_node& from, group_node& to) {
  copy_labels(from, to);
  for (const auto& child : from.children()) to.add(copy(child));
}

std::shared_ptr<node> graph_copier::copy(const std::shared_ptr<node>& original) {
  if (const auto known = copies_.find(original.get()); known != copies_.end()) return known->second;
  if (const auto* inner = exactly<actor>(*original)) return copies_[inner] = actor::copy_of(*inner);

  const std::shared_ptr<node> made = copy_without_children(*original);
  if (!made) return original;
  copy_labels(*original, *made);
  if (original->as_group()) copy_children(*original->as_group(), static_cast<group_node&>(*made));
  if (const auto* from = exactly<deforming_node>(*original)) {
    auto& to = static_cast<deforming_node&>(*made);
    for (const auto& [form, object] : from->parts_) {
      if (copies_.contains(object.get())) to.parts_.push_back({form, copy_of(*object)});
    }
    to.weights_ = from->weights_;
    to.weights_changed_ = from->weights_changed_;
    to.is_bound_ = from->is_bound_;
  }
  return copies_[original.get()] = made;
}

}  // namespace l3d

#include <l3d/error.h>
#include <l3d/scene/deforming_node.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace l3d {

object_node& deforming_node::add(const rig& form, material look) {
  const auto made = std::make_shared<object_node>(form.rest(), std::move(look));
  reshape(*made, form);
  return add(made);
}

void deforming_node::reshape(object_node& child, const rig& form) {
  if (is_bound_) throw error{std::format("scene: \"{}\" is bound to its joints, and can take no more rigs", name())};
  parts_.push_back({form, std::static_pointer_cast<object_node>(child.shared_from_this())});
  child.set_shape(form.rest());
  weights_changed_ = !weights_.empty();
  weights_.resize(std::max(weights_.size(), form.target_names().size()));
}

std::optional<std::size_t> deforming_node::find_target(std::string_view name) const {
  for (const part& each : parts_) {
    const std::span<const std::string> names = each.form.target_names();
    if (const auto found = std::ranges::find(names, name); found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

void deforming_node::set_weight(std::size_t target, double weight) {
  if (target >= weights_.size()) {
    throw error{std::format("scene: \"{}\" has no morph target {}; there are {}", name(), target, weights_.size())};
  }
  if (!std::isfinite(weight)) throw error{std::format("scene: a morph weight of \"{}\" cannot be {}", name(), weight)};
  if (std::exchange(weights_[target], weight) == weight) return;
  weights_changed_ = true;
  bounds_changed();
}

void deforming_node::set_weight(std::string_view target, double weight) {
  const std::optional<std::size_t> number = find_target(target);
  if (!number) throw error{std::format("scene: \"{}\" has no morph target \"{}\"", name(), target)};
  set_weight(*number, weight);
}

box deforming_node::measure() const {
  if (weights_changed_ && !is_bound_) deform({});
  return transform_node::measure();
}

void deforming_node::deform(std::span<const matrix> joints) const {
  for (const part& each : parts_) each.object->set_shape(each.form.posed(joints, weights_));
  weights_changed_ = false;
}

}  // namespace l3d

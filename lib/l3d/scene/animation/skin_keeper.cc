#include <l3d/error.h>
#include <l3d/scene/animation/copying.h>
#include <l3d/scene/animation/skin_keeper.h>

#include <algorithm>
#include <format>
#include <set>

namespace l3d {

void skin_keeper::bind(deforming_node& skinned, const skin& joints) {
  const auto fault = [&](const std::string& cause) {
    return error{std::format("skin \"{}\": {}", skinned.name(), cause)};
  };
  if (skinned.is_bound_) throw fault("it is bound already");
  if (!joints.inverse_binds.empty() && joints.inverse_binds.size() < joints.joints.size()) {
    throw fault(
        std::format("there are {} inverse binds for {} joints", joints.inverse_binds.size(), joints.joints.size()));
  }
  renew_links();
  const std::uint32_t own_link = need(&skinned);
  if (own_link == no_link) throw fault("it is not beneath the actor");

  std::set<std::uint32_t> numbers;
  for (const deforming_node::part& each : skinned.parts_) numbers.insert_range(each.form.joints());

  bound_skin bound{std::static_pointer_cast<deforming_node>(skinned.shared_from_this()), own_link};
  for (const std::uint32_t number : numbers) {
    if (number >= joints.joints.size() || joints.joints[number] == nullptr) {
      throw fault(std::format("joint {} is missing", number));
    }
    transform_node& joint = *joints.joints[number];
    const std::uint32_t index = need(&joint);
    if (index == no_link) throw fault(std::format("the joint \"{}\" is not beneath the actor", joint.name()));
    const matrix inverse_bind = joints.inverse_binds.empty()
                                    ? inverse(to_actor_now(index)).value_or(matrix{}) * to_actor_now(own_link)
                                    : joints.inverse_binds[number];
    bound.joints.push_back({joint.weak_from_this(), number, index, inverse_bind});
    palette_.resize(std::max<std::size_t>(palette_.size(), number + 1));
  }
  skins_.push_back(std::move(bound));
  skinned.is_bound_ = true;
  is_posed_ = false;
}

void skin_keeper::copy_skins(const skin_keeper& original, const graph_copier& copier) {
  skins_ = original.skins_;
  palette_.resize(original.palette_.size());
  for (bound_skin& bound : skins_) {
    bound.skinned = copier.copy_of(*bound.skinned);
    for (bound_joint& each : bound.joints) {
      const std::shared_ptr<node> joint = each.joint.lock();
      if (joint) each.joint = joint.get() == &original.root_ ? root_.shared_from_this() : copier.copy_of(*joint);
    }
  }
}

void skin_keeper::pose_skins() {
  if (skins_.empty()) return;
  renew_links();
  move_links();
  for (const bound_skin& bound : skins_) {
    if (bound.link != no_link) pose_skin(bound);
  }
  is_posed_ = true;
}

void skin_keeper::renew_links() {
  root_.counts();  // It calls `forget_links` if need be.
  if (!links_.empty()) return;
  links_ = {{.transform = nullptr, .parent = 0, .is_needed = true}};
  links_by_node_ = {{&root_, 0}};
  add_links_below(root_, 0);

  for (bound_skin& bound : skins_) {
    bound.link = need(bound.skinned.get());
    for (bound_joint& each : bound.joints) each.link = need(each.joint.lock().get());
  }
  is_posed_ = false;
}

void skin_keeper::add_links_below(const group_node& parent, std::uint32_t parent_link) {
  for (const auto& child : parent.children()) {
    const auto index = static_cast<std::uint32_t>(links_.size());
    if (child->as_group() == nullptr || !links_by_node_.emplace(child.get(), index).second) continue;
    const bool moves = child->kind() == node_kind::transform;
    links_.push_back({moves ? static_cast<const transform_node*>(child.get()) : nullptr, parent_link});
    add_links_below(*child->as_group(), index);
  }
}

/// The group's link, which from now on is kept up to date.
std::uint32_t skin_keeper::need(const node* group) {
  const auto found = links_by_node_.find(group);
  if (found == links_by_node_.end()) return no_link;
  for (link* at = &links_[found->second]; !at->is_needed; at = &links_[at->parent]) at->is_needed = true;
  return found->second;
}

matrix skin_keeper::to_actor_now(std::uint32_t index) const {
  matrix product;
  for (; index != 0; index = links_[index].parent) {
    if (links_[index].transform != nullptr) product = links_[index].transform->transform() * product;
  }
  return product;
}

void skin_keeper::move_links() {
  for (link& each : links_) {
    if (!each.is_needed) continue;
    const matrix& above = links_[each.parent].to_actor;
    const matrix now = each.transform ? above * each.transform->transform() : above;
    each.has_moved = now != each.to_actor;
    each.to_actor = now;
  }
}

void skin_keeper::pose_skin(const bound_skin& bound) {
  const auto has_moved = [this](std::uint32_t index) { return index != no_link && links_[index].has_moved; };
  if (is_posed_ && !bound.skinned->weights_changed_ && !has_moved(bound.link) &&
      std::ranges::none_of(bound.joints, has_moved, &bound_joint::link)) {
    return;
  }
  const matrix& placed = links_[bound.link].to_actor;
  const matrix from_actor = placed == matrix{} ? placed : inverse(placed).value_or(matrix{});
  // [palette]
  for (const bound_joint& joint : bound.joints) {
    const bool is_there = joint.link != no_link;
    palette_[joint.number] = is_there ? from_actor * links_[joint.link].to_actor * joint.inverse_bind : matrix{};
  }
  bound.skinned->deform(palette_);
  // [/palette]
}

}  // namespace l3d

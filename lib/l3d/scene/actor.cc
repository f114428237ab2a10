#include <l3d/error.h>
#include <l3d/scene/actor.h>
#include <l3d/scene/animation/copying.h>
#include <l3d/scene/animation/skin_keeper.h>
#include <l3d/scene/paths.h>

#include <format>

namespace l3d {

actor::actor() : skins_{std::make_unique<skin_keeper>(*this)} {}

actor::~actor() = default;

std::shared_ptr<actor> actor::copy_of(const group_node& original) {
  auto made = std::make_shared<actor>();
  made->set_transform(placement_of(original, {}));
  graph_copier copier;
  copier.copy_children(original, *made);
  if (const auto* character = dynamic_cast<const actor*>(&original)) {
    made->player_.copy_clips(character->player_, copier);
    made->skins_->copy_skins(*character->skins_, copier);
  }
  return made;
}

transform_node& actor::joint(std::string_view name) {
  const node_path path = find_path(*this, [name](const node& candidate) {
    return candidate.kind() == node_kind::transform && candidate.name() == name;
  });
  if (path.empty()) throw error{std::format("actor: there is no joint \"{}\"", name)};
  return static_cast<transform_node&>(const_cast<node&>(*path.back()));
}

void actor::set_weight(std::string_view target, double weight) {
  bool found = false;
  for_each_node(*this, [&](node& each) {
    auto* morphed = dynamic_cast<deforming_node*>(&each);
    if (morphed == nullptr || !morphed->find_target(target)) return;
    morphed->set_weight(target, weight);
    found = true;
  });
  if (!found) throw error{std::format("actor: there is no morph target \"{}\"", target)};
}

void actor::bind(deforming_node& skinned, const skin& joints) {
  skins_->bind(skinned, joints);
  bounds_changed();
}

deforming_node& actor::add_skin(const rig& form, material look, const skin& joints) {
  deforming_node& skinned = add(std::make_shared<deforming_node>());
  try {
    skinned.add(form, std::move(look));
    bind(skinned, joints);
  } catch (const error&) {
    remove(skinned);
    throw;
  }
  return skinned;
}

// Moving any joint makes these bounds stale, and nothing draws or picks a node without asking for its bounds first.
box actor::measure() const {
  skins_->pose_skins();
  return object::measure();
}

// Likewise, adding or removing any node makes the counts stale.
node_counts actor::count() const {
  skins_->forget_links();
  return object::count();
}

}  // namespace l3d

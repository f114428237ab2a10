#pragma once

#include <l3d/scene/deforming_node.h>
#include <l3d/scene/player.h>

#include <memory>
#include <string_view>
#include <vector>

namespace l3d {

class skin_keeper;

/// The joints that a mesh hangs on, in the order of their numbers in its `rig`.
struct skin {
  std::vector<transform_node*> joints{};

  /// For each joint, from the mesh's space to the joint's own, as they stood when the mesh had its shape at rest.
  /// If there are none, that is how they stand now.
  std::vector<matrix> inverse_binds{};
};

/// A character: nodes that clips move, and skins that follow them. A joint is an ordinary transform beneath the actor.
/// So the app may turn it, and whatever is added to it is carried along.
class actor : public object {
 public:
  actor();
  ~actor() override;

  /// Another character with nodes, materials, a pose and a player of its own. It shares the meshes, textures and clips
  /// of `original`, and any node of a class of the app's. It stands as the original does, but plays nothing.
  static std::shared_ptr<actor> copy_of(const group_node& original);

  l3d::player& player() { return player_; }
  const l3d::player& player() const { return player_; }
  void play(std::string_view name, const play_settings& how = {}) { player_.play(name, how); }

  /// The first transform of that name. Throws if there is none.
  transform_node& joint(std::string_view name);

  /// Sets the weight of every morph target of that name. Throws if there is none.
  void set_weight(std::string_view target, double weight);

  /// From now on the meshes of `skinned` follow the joints, wherever `skinned` itself is put beneath the actor.
  /// Throws unless it and every joint that it needs are beneath the actor. A joint that is removed later lets go.
  void bind(deforming_node& skinned, const skin& joints);

  /// Adds a node with one mesh, and binds it.
  deforming_node& add_skin(const rig& form, material look, const skin& joints);

  void update(seconds elapsed) override { player_.advance(elapsed); }

 private:
  box measure() const override;
  node_counts count() const override;

  l3d::player player_{*this};
  std::unique_ptr<skin_keeper> skins_;
};

}  // namespace l3d

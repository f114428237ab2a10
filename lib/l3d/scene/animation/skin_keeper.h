#pragma once

#include <l3d/scene/actor.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <unordered_map>
#include <vector>

namespace l3d {

/// Keeps the skins of one actor on their joints.
class skin_keeper {
 public:
  explicit skin_keeper(actor& root) : root_{root} {}

  void bind(deforming_node& skinned, const skin& joints);
  void copy_skins(const skin_keeper& original, const graph_copier& copier);

  /// Gives a new mesh to each skin whose joints or weights have changed.
  void pose_skins();

  /// Nodes have been added or removed.
  void forget_links() { links_.clear(); }

 private:
  static constexpr std::uint32_t no_link = std::numeric_limits<std::uint32_t>::max();

  /// A group beneath the actor. The actor itself is the first, and parents come before their children.
  struct link {
    const transform_node* transform;  ///< Null if it moves nothing.
    std::uint32_t parent;
    bool is_needed = false;  ///< Some skin depends on it.
    bool has_moved = true;
    matrix to_actor{};
  };

  struct bound_joint {
    std::weak_ptr<node> joint;
    std::uint32_t number, link;
    matrix inverse_bind;
  };

  struct bound_skin {
    std::shared_ptr<deforming_node> skinned;
    std::uint32_t link;
    std::vector<bound_joint> joints{};
  };

  void renew_links();
  void add_links_below(const group_node& parent, std::uint32_t parent_link);
  std::uint32_t need(const node* group);
  matrix to_actor_now(std::uint32_t index) const;
  void move_links();
  void pose_skin(const bound_skin& bound);

  actor& root_;
  std::vector<link> links_;
  std::unordered_map<const node*, std::uint32_t> links_by_node_;
  std::vector<bound_skin> skins_;
  std::vector<matrix> palette_;  ///< For the skin in hand, by the numbers of its joints.
  bool is_posed_ = false;
};

}  // namespace l3d

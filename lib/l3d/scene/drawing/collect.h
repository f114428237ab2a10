#pragma once

#include <l3d/scene/drawing/sight.h>
#include <l3d/scene/paths.h>

#include <cstdint>
#include <limits>

namespace l3d {

/// One object where the scene graph puts it.
struct instance {
  const mesh* geometry;
  const material* look;
  matrix model;
  std::uint32_t id;
};

/// One walk down a scene graph, which hands each instance that may be in sight to `take`.
template <class Take>
struct collector {
  const sight& view;
  Take& take;

  // [walk]
  void visit(const node& at, const matrix& to_world, sight::side_set sides, std::uint64_t first_id) {
    if (!at.is_seen_on(view.layers()) || at.bounds().empty()) return;
    if (sides != 0 && !view.may_see(to_world * at.bounds(), sides)) return;

    if (at.kind() == node_kind::object) {
      hand_over(static_cast<const object_node&>(at), to_world, first_id);
    } else {
      const matrix children_to_world = placement_of(at, to_world);
      for (const auto& child : at.as_group()->children()) {
        visit(*child, children_to_world, sides, first_id);
        first_id += child->counts().objects;
      }
    }
  }
  // [/walk]

  void hand_over(const object_node& leaf, const matrix& model, std::uint64_t number) {
    const auto id = static_cast<std::uint32_t>(number <= std::numeric_limits<std::uint32_t>::max() ? number : 0);
    take(instance{&view.mesh_of(leaf.shape(), model), &leaf.material(), model, id});
  }
};

/// Instances are handed over as they are found, so that a scene of millions needs no list of them.
template <class Take>
void collect(const node& root, const sight& view, Take take) {
  collector<Take>{view, take}.visit(root, {}, view.all_sides(), 1);
}

}  // namespace l3d

#include <l3d/scene/drawing/collect.h>
#include <l3d/scene/showing.h>

#include <limits>

namespace l3d {
namespace {

/// The state of a walk down a scene graph, as it comes to a node.
struct collector {
  const std::function<void(const instance&)>& take;
  const sight& view;
  sight::side_set sides;   ///< Those that the node may lie beyond.
  std::uint64_t first_id;  ///< Of the first instance at or below it.

  void visit(const node& at, const matrix& to_world);
  void hand_over(const object_node& leaf, const mesh& geometry, const matrix& to_world) const {
    const auto id = static_cast<std::uint32_t>(first_id <= std::numeric_limits<std::uint32_t>::max() ? first_id : 0);
    take({&geometry, &leaf.material(), to_world, id});
  }
};

/// Walks on to the children that a group shows.
class collected_children final : public showing {
 public:
  collected_children(const group_node& group, const matrix& to_world, const collector& walk)
      : showing{walk.view, to_world}, group_{group}, walk_{walk} {}

  void child_as(std::size_t index, const mesh& geometry) override {
    const auto& leaf = dynamic_cast<const object_node&>(*group_.children().at(index));
    collector{walk_.take, view(), 0, walk_.first_id + group_.objects_before(index)}.hand_over(leaf, geometry,
                                                                                              to_world());
  }

  bool wants_mesh_for(const material& look) const override { return look.casts_shadows || !view().is_for_shadows(); }

 private:
  void show_all(const matrix& placement) override {
    if (group_.is_large() && walk_.sides != 0) {
      return group_.children_in(view().volume_before(placement),
                                [&](std::size_t index) { show_child(index, placement, view()); });
    }
    std::uint64_t id = walk_.first_id;
    for (const auto& each : group_.children()) {
      collector{walk_.take, view(), walk_.sides, id}.visit(*each, placement);
      id += each->counts().objects;
    }
  }

  void show_child(std::size_t index, const matrix& placement, const sight& seen) override {
    const node& shown = *group_.children().at(index);
    const sight::side_set sides = &seen == &view() ? walk_.sides : seen.all_sides();
    collector{walk_.take, seen, sides, walk_.first_id + group_.objects_before(index)}.visit(shown, placement);
  }

  const group_node& group_;
  const collector& walk_;
};

// [walk]
void collector::visit(const node& at, const matrix& to_world) {
  if (!at.is_seen_on(view.layers()) || at.bounds().empty()) return;
  if (sides != 0 && !view.may_see(to_world * at.bounds(), sides)) return;

  if (const group_node* group = at.as_group()) {
    const matrix children_to_world = placement_of(at, to_world);
    collected_children children{*group, children_to_world, *this};
    group->show(children);
  } else {
    const auto& leaf = static_cast<const object_node&>(at);
    hand_over(leaf, view.mesh_of(leaf.shape(), to_world), to_world);
  }
}
// [/walk]

}  // namespace

void collect_into(const node& root, const sight& view, const std::function<void(const instance&)>& take) {
  collector{take, view, view.all_sides(), 1}.visit(root, {});
}

}  // namespace l3d

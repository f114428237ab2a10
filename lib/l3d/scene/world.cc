#include <l3d/scene/drawing/frame_painter.h>
#include <l3d/scene/world.h>

#include <memory_resource>
#include <unordered_set>

namespace l3d {
namespace {

/// Lists the objects below a group, each once.
class object_list {
 public:
  void collect(const group_node& root) {
    objects.clear();
    shared_.clear();
    if (root.counts().animated > 0) collect_below(root);
  }

  std::vector<std::shared_ptr<object>> objects;

 private:
  void collect_below(const group_node& parent) {
    parent.active_children([&](std::size_t index) {
      const std::shared_ptr<node>& child = parent.children()[index];
      const std::uint64_t animated = child->counts().animated;
      if (animated == 0 || (child->parent_count() > 1 && !shared_.insert(child.get()).second)) return;
      if (child->is_animated()) objects.push_back(std::static_pointer_cast<object>(child));
      if (animated > (child->is_animated() ? 1 : 0)) collect_below(*child->as_group());
    });
  }

  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::unordered_set<const node*> shared_{&memory_};
};

}  // namespace

struct world::scratch {
  frame_painter painter;
  object_list animated;
};

world::world() : scratch_{std::make_unique<scratch>()} {}

world::~world() = default;

void world::update(seconds elapsed) {
  // They are listed first, and kept alive by the list, as an update may change the graph.
  scratch_->animated.collect(*this);
  for (const auto& each : scratch_->animated.objects) each->update(elapsed);
  scratch_->animated.objects.clear();
}

draw_statistics world::draw(rasterizer_3d& rasterizer, const l3d::camera& viewer) const {
  if (rasterizer.viewport().empty()) return {};
  return scratch_->painter.draw(*this, rasterizer, viewer);
}

draw_statistics world::draw(rasterizer_3d& rasterizer, const l3d::camera& viewer, render_target& target) const {
  draw_statistics drawn;
  target.draw(rasterizer, [&] { drawn = draw(rasterizer, viewer); });
  return drawn;
}

}  // namespace l3d

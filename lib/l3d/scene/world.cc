#include <l3d/scene/drawing/far_to_near.h>
#include <l3d/scene/drawing/sight.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>
#include <memory_resource>
#include <unordered_set>

#include <algorithm>
#include <limits>

namespace l3d {
namespace {

/// One walk down a scene graph, which draws what is opaque and sets aside what must be sorted.
class drawing_walk {
 public:
  drawing_walk(rasterizer_3d& rasterizer, const sight& view, const draw_options& options, far_to_near& sorted)
      : rasterizer_{rasterizer}, view_{view}, options_{options}, sorted_{sorted} {}

  // [walk]
  void visit(const node& at, const matrix& to_world, sight::side_set sides, std::uint64_t first_id) {
    if (at.bounds().empty()) return;
    if (sides != 0 && !view_.may_see(to_world * at.bounds(), sides)) return;

    if (at.kind() == node_kind::object) {
      draw(static_cast<const object_node&>(at), to_world, first_id);
    } else {
      const matrix children_to_world = placement_of(at, to_world);
      for (const auto& child : at.as_group()->children()) {
        visit(*child, children_to_world, sides, first_id);
        first_id += child->counts().objects;
      }
    }
  }
  // [/walk]

  draw_statistics statistics;

 private:
  void draw(const object_node& leaf, const matrix& model, std::uint64_t number) {
    const mesh& geometry = view_.mesh_of(leaf.shape(), model);
    const auto id = static_cast<std::uint32_t>(number <= std::numeric_limits<std::uint32_t>::max() ? number : 0);
    ++statistics.objects;
    if (geometry.data().kind == primitive::triangles) statistics.triangles += geometry.data().indices.size() / 3;

    if (must_wait(leaf.material(), options_)) {
      sorted_.add({&geometry, &leaf.material(), model, id});
    } else if (overrules_) {
      rasterizer_.draw(geometry, model, overruled(leaf.material(), options_), id);
    } else {
      rasterizer_.draw(geometry, model, leaf.material(), id);
    }
  }

  rasterizer_3d& rasterizer_;
  const sight& view_;
  const draw_options& options_;
  far_to_near& sorted_;
  bool overrules_ = overrules_materials(options_);
};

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
    for (const auto& child : parent.children()) {
      const std::uint64_t animated = child->counts().animated;
      if (animated == 0 || (child->parent_count() > 1 && !shared_.insert(child.get()).second)) continue;
      if (child->is_animated()) objects.push_back(std::static_pointer_cast<object>(child));
      if (animated > (child->is_animated() ? 1 : 0)) collect_below(*child->as_group());
    }
  }

  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::unordered_set<const node*> shared_{&memory_};
};

}  // namespace

struct world::scratch {
  std::vector<light> lights;
  far_to_near sorted;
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
  scratch_->lights.clear();
  if (!options_.lights) collect_lights(*this, scratch_->lights);
  viewer.apply_to(rasterizer);
  rasterizer.set_lights(options_.lights ? *options_.lights : scratch_->lights);
  rasterizer.set_fog(options_.fog);

  const sight view{viewer, rasterizer.viewport(), options_.tolerance};
  far_to_near& sorted = scratch_->sorted;
  sorted.clear();
  drawing_walk walk{rasterizer, view, options_, sorted};
  walk.visit(*this, {}, sight::all_sides, 1);
  sorted.draw_hiding_faces(rasterizer, options_);
  if (options_.hidden_surfaces == hidden_surfaces::painter) {
    sorted.draw_primitives(rasterizer, view, options_);
  } else {
    sorted.draw_objects(rasterizer, view, options_);
  }
  return walk.statistics;
}

}  // namespace l3d

#pragma once

#include <l3d/raster/material.h>
#include <l3d/scene/sight.h>

#include <cstddef>

namespace l3d {

/// The question that a group answers in `group_node::show`: what can be seen from here? It is asked for the camera, for
/// its image in each mirror, for each shadow map, and by `pick`. Children are drawn in the order in which they are
/// shown, and those that turn out to be out of sight are still skipped.
class showing {
 public:
  /// Who is looking, in world space.
  const sight& view() const { return view_; }

  /// From the children's space to the world, as the transforms have it.
  const matrix& to_world() const { return to_world_; }

  // A placement takes the place of `to_world()`. What it shows must stay inside the group's bounds; see `measure`.

  void all() { show_all(to_world_); }
  void all(const matrix& placement) { show_all(placement); }

  void child(std::size_t index) { show_child(index, to_world_, view_); }
  void child(std::size_t index, const matrix& placement) { show_child(index, placement, view_); }
  void child(std::size_t index, const sight& narrower) { show_child(index, to_world_, narrower); }

  /// Shows the `object_node` at `index` with a mesh that was made for this viewer. `pick` does not see it.
  virtual void child_as(std::size_t /*index*/, const mesh& /*geometry*/) {}

  /// Whether such a mesh would be drawn, and so is worth making.
  virtual bool wants_mesh_for(const material& /*look*/) const { return false; }

 protected:
  showing(const sight& view, const matrix& to_world) : view_{view}, to_world_{to_world} {}
  ~showing() = default;

 private:
  virtual void show_all(const matrix& placement) = 0;
  virtual void show_child(std::size_t index, const matrix& placement, const sight& view) = 0;

  const sight& view_;
  const matrix& to_world_;
};

}  // namespace l3d

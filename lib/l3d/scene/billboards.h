#pragma once

#include <l3d/geometry/billboard.h>
#include <l3d/geometry/mesh_pool.h>
#include <l3d/scene/node.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace l3d {

// Both kinds of node face every camera that draws them, also in a second view or a mirror, and every light.

/// Turns what is beneath it about its origin, so that its +z faces the viewer and its +y is up in the picture.
class facing_node : public transform_node {
 public:
  /// With `upright`, +y stays along that direction, and it turns only about it.
  explicit facing_node(const matrix& transform = {}, std::optional<vector> upright = {})
      : transform_node{transform}, upright_{upright} {}

  void show(showing& shown) const override;

 private:
  box measure() const override;

  std::optional<vector> upright_;
};

/// A cut-out picture that stands upright on the origin, `height` high, and faces the viewer. It can be picked.
std::shared_ptr<facing_node> sprite(const texture& picture, double height = 1);

/// A white disc that fades toward its edge.
texture soft_disc();

/// Any number of billboards with one material, drawn as one mesh. Rays and picks pass through them.
class billboard_node : public transform_node {
 public:
  explicit billboard_node(const l3d::material& look = {}, const billboard_style& style = {});

  l3d::material& material() { return drawn_->material(); }
  const l3d::material& material() const { return drawn_->material(); }
  const billboard_style& style() const { return style_; }

  std::span<const billboard> boards() const { return boards_; }

  /// The list, to be changed before the graph is next used. Ask for it again for each change.
  std::vector<billboard>& edit();

  void show(showing& shown) const override;

 private:
  struct faced_mesh {
    vector right, up;
    mesh quads;
  };

  box measure() const override;

  std::shared_ptr<object_node> drawn_;  ///< The first child. It has the material and the id, but no shape.
  billboard_style style_;
  std::vector<billboard> boards_;
  mutable mesh_pool meshes_;
  mutable std::optional<faced_mesh> latest_;
};

}  // namespace l3d

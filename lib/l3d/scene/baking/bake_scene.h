#pragma once

#include <l3d/scene/node.h>
#include <l3d/spatial/atlas.h>
#include <l3d/spatial/mesh_bvh.h>

#include <optional>
#include <vector>

namespace l3d::baking {

/// The still surfaces of a level as one mesh of loose triangles, with normals, whose fronts are the sides that are
/// seen.
class bake_scene {
 public:
  /// Gives each instance nodes of its own. `to_scene` places the level's parent.
  bake_scene(group_node& level, const matrix& to_scene);

  const mesh& triangles() const { return tree_.mesh(); }

  /// Holes that an alpha test cuts let rays through.
  std::optional<mesh_hit> first_hit(const ray& r) const;
  bool is_blocked(const point& from, const vector& way) const;

  /// Whether that is a side that is never drawn, as the inside of a solid is not.
  bool is_unseen_side(const mesh_hit& at) const;

  /// What leaves the surface there, if `arriving` falls on it.
  rgb light_from(const mesh_hit& at, const rgb& arriving) const;

  /// Makes the level's objects show the light map.
  void apply(const atlas& sheet, const texture& light_map, float strength) const;

 private:
  struct part {
    object_node* object;
    mesh geometry;
    std::size_t first_triangle;
    bool reversed;  ///< Its second and third corners have changed places.
  };

  mesh gather(group_node& level, const matrix& to_scene);
  void gather_below(group_node& parent, const matrix& to_scene, mesh_data& all);
  void gather_object(object_node& object, const matrix& to_scene, mesh_data& all);

  const part& part_of(const mesh_hit& at) const { return parts_[part_numbers_[at.triangle]]; }
  color base_color(const mesh_hit& at) const;

  template <class Found>
  void trace(beam& path, const Found& found) const;

  std::vector<part> parts_;
  std::vector<std::uint32_t> part_numbers_;  ///< For each triangle.
  mesh_bvh tree_;
};

}  // namespace l3d::baking

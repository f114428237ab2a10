#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/tiled/prepared_mesh.h>

#include <optional>
#include <vector>

namespace l3d::tiled {

/// Keeps each mesh prepared for as long as it lives. One that a rig has posed shares all but its positions, normals and
/// tangents with its rest mesh, and those are deformed straight into place.
class mesh_store {
 public:
  /// The vertices of a new posed mesh are there only after `deform_new_poses`.
  const prepared_mesh& operator[](const mesh& shape);
  void deform_new_poses();

  void forget_dead();

 private:
  struct prepared_pose {
    prepared_mesh prepared;
    std::optional<mesh> rest;
  };

  struct deforming_task {
    mesh posed;  ///< Owned, in case an error leaves the task for the next frame.
    const prepared_mesh* to;
    std::size_t first_block;
  };

  const prepared_mesh& still(const mesh& shape);

  derived_cache<prepared_mesh> meshes_;
  std::vector<prepared_mesh> spare_meshes_;  ///< A mesh that is made anew takes over last frame's memory.
  derived_cache<prepared_pose> poses_;
  derived_cache<std::vector<prepared_mesh>> spare_poses_;  ///< By their rest mesh.
  std::vector<deforming_task> tasks_;
};

}  // namespace l3d::tiled

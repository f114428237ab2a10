#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/io/finish/looks.h>

namespace l3d::io {

/// How one use of a mesh differs from its entry.
struct mesh_use {
  std::vector<float> weights{};  ///< Of its morph targets.
  std::vector<matrix> joints{};  ///< Each takes the vertices that it moves to their place, in the mesh's own space.
  mesh_layout layout{};
};

/// The mesh in that pose, with repeated vertices merged, and the normals computed that are missing or have no length.
shape finish_shape(const mesh_entry& source, const mesh_use& use);

}  // namespace l3d::io

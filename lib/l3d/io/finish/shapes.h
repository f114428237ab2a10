#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/io/import/model_data.h>

namespace l3d::io {

/// How one use of a mesh differs from its entry.
struct mesh_use {
  std::vector<float> weights{};  ///< Of its morph targets.
  std::vector<matrix> joints{};  ///< Each takes the vertices that it moves to their place, in the mesh's own space.
  map_entry map{};               ///< That which its texture coordinates must suit.
};

/// The mesh in that pose, with repeated vertices merged, and the normals computed that are missing or have no length.
shape finish_shape(const mesh_entry& source, const mesh_use& use);

rgb from_linear(const rgb& linear);

}  // namespace l3d::io

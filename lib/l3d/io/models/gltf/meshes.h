#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/io/models/gltf/document.h>
#include <l3d/math/matrix.h>

#include <span>

namespace l3d::io {

/// How a mesh is bent at rest.
struct gltf_pose {
  std::span<const double> morph_weights{};
  std::span<const matrix> joints{};  ///< Each takes the vertices that it moves to their place in the scene.
};

/// The primitive's arrays in our terms, with its texture coordinates as the file has them. It may have no indices.
mesh_data convert_gltf_primitive(const tinygltf::Model& document, const tinygltf::Primitive& source,
                                 const gltf_pose& pose, int coordinate_set);

}  // namespace l3d::io

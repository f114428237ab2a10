#pragma once

#include <l3d/geometry/mesh.h>

namespace l3d {

/// The edges of a mesh of triangles as lines, each once.
mesh mesh_of_edges(const mesh& triangles);

/// The vertices that a mesh uses as points, each once.
mesh mesh_of_corners(const mesh& shape);

}  // namespace l3d

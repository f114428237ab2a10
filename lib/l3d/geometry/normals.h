#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/angle.h>

namespace l3d {

// All take time and memory in proportion to the mesh, keep the order of its primitives, and throw where the
// constructor of `mesh` would. Pass the data with std::move to spare a copy.

/// Merges the vertices that are alike in every way, and drops those that nothing uses.
mesh_data welded(mesh_data data);

/// Gives each corner of each primitive a vertex of its own.
mesh_data unwelded(mesh_data data);

/// Gives triangles new normals: smooth across each edge whose faces meet at no more than `crease`, and sharp across
/// the others. Faces are neighbours if they share positions, so loose triangles and texture seams come out smooth too.
/// The result is welded. Points and lines are returned as they are.
mesh_data with_normals(mesh_data data, angle crease = 40_deg);

}  // namespace l3d

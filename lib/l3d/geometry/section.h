#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/plane.h>

namespace l3d {

/// The triangles that close `solid` where `cut` meets it, if what lies in front of the plane is kept. They face
/// against the plane's normal, have normals, and do not overlap. What lies exactly on the plane counts as cut away.
///
/// Vertices that differ only by rounding are one. Shells that overlap are merged, a shell that faces inward is a
/// cavity, and an outline that does not close gives nothing.
mesh_data cross_section(const mesh_data& solid, const plane& cut);

}  // namespace l3d

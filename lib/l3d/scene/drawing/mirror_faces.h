#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/plane.h>
#include <l3d/scene/sight.h>

#include <vector>

namespace l3d {

/// The triangles of a mesh that lie in one plane, with their fronts to its front.
struct flat_face {
  plane surface;
  mesh triangles;
};

/// Each needs a picture of its own, which rules out a curved mirror.
inline constexpr std::size_t most_mirror_faces = 32;

/// Throws if there are more than `most_mirror_faces`.
std::vector<flat_face> flat_faces_of(const mesh& mirror);

/// Whether two planes are the same, to within rounding, across something of the given bounds.
bool coincide(const plane& a, const plane& b, const box& bounds);

/// The pixels of an outlook's area that a box, placed by `model`, may cover.
rectangle area_covered(const box& bounds, const matrix& model, const outlook& seen);

}  // namespace l3d
